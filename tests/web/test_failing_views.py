"""No page falls over, and none that is meant for the players follows the Secrets switch."""

import pytest

from tests.support.live_table import Running, text_of

DEALT = 'persuade start Vane Warden --cards "3C 6D | 2H JK"'


@pytest.fixture
def running(campaign):
    campaign("place add Quay --day-rate 5sp", "pc add Vane --player Kim --skill orator=2 --purse 9gp")
    campaign("npc add Warden --skill ascetic=2", "session start")
    server = Running(campaign.path)
    yield server
    server.close()


def test_a_played_joker_is_drawn_and_an_unchanged_card_has_no_caption(campaign, running):
    campaign(DEALT, "persuade play 2H JK", "chronicle c.html")
    for who in ("gm", "Kim", "screen"):
        page = running.client(who).get()
        assert page.status_code == 200
        assert "Warden" in page.text
        assert "as 2 of" not in page.text


@pytest.mark.parametrize(
    "view",
    [
        "projections.games.prodigy.felt._attempt",
        "commands.service.games.prodigy._persuasion_moves.status",
        "commands.web.felt.happening",
    ],
)
def test_a_view_that_fails_leaves_the_rest_of_each_page(campaign, running, monkeypatch, failed_views, view):
    def fail(*_):
        raise KeyError("3C")

    campaign(DEALT)
    monkeypatch.setattr(view, fail)
    for who in ("gm", "Kim"):
        page = text_of(running.client(who).get())
        assert "could not show" in page
        assert "9gp" in page
    assert campaign("chronicle c.html", "status")["balances"] == {"Vane": 900}
    assert failed_views
    assert not any("3C" in each.getMessage().replace('"3C")', "") for each in failed_views)
    failed_views.clear()


def test_the_recap_has_secrets_only_if_its_own_form_asks(campaign, running):
    campaign("note werewolf --secret")
    gm, kim = running.client("gm"), running.client("Kim")
    gm.http.post("secrets", data={"show": "yes"})
    assert "werewolf" in gm.get().text
    assert "werewolf" not in gm.get("do", _command="report recap").text
    assert "werewolf" not in gm.get("do", _command="report recap", csv="on").text
    assert "werewolf" in gm.get("do", _command="report recap", _secrets="on").text
    assert "werewolf" not in kim.get("do", _command="report recap", _secrets="on").text


def test_a_secret_has_no_undo_button_while_it_is_hidden(campaign, running):
    button, gm = f"Undo entry {campaign('note werewolf --secret')['entry']}", running.client("gm")
    assert button not in gm.get().text
    assert gm.do("undo").status_code == 400
    gm.http.post("secrets", data={"show": "yes"})
    assert button in gm.get().text
