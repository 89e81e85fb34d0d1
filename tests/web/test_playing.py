"""Forms, moves and streams, with no browser."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from commands.service.declaring import Kind
from commands.service.open_campaign import OpenCampaign
from commands.web.openings import game_openings
from commands.web.shortcuts import UNFOLDED, commands_with_forms
from projections.checker.page import checker_page
from tests.support.live_table import Client, Running, text_of

PAYMENT = {"payer": "Vane", "payee": "Mira", "amount": "1gp"}
DEAL = 'persuade start Vane Warden --cards "8S 4D | 9S 5D 2C"'


def test_every_command_has_a_form_that_opens_and_answers_an_empty_one_without_failing(live):
    gm = live.client("gm")
    for name, command in commands_with_forms().items():
        assert gm.get("do", _command=name).status_code in (200, 400, 409), name
        if command.kind is Kind.CHANGE:
            assert gm.get("do", _command=name).status_code == 200, name
            assert gm.do(name).status_code in (200, 400, 409), name


def test_each_game_has_a_button_that_begins_it():
    nouns = {each.name.split()[0] for each in game_openings()}
    assert nouns >= {"persuade", "contest", "crawl", "tarot", "horror", "faction", "levels", "explore"}


def test_a_players_change_is_recorded_as_theirs(live, party):
    assert "Vane pays Mira 1gp" in text_of(live.client("Kim").do("pay", PAYMENT))
    assert [party("show 6")[key] for key in ("author", "seat")] == ["Kim", True]


def test_a_form_sent_twice_at_once_records_once(live, party):
    kim = live.client("Kim")
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: kim.do("pay", PAYMENT, _key="same"), range(4)))
    assert [each.status_code for each in answers] == [200] * 4
    assert party("pc show Vane")["balance"] == 900


def test_a_form_sent_again_after_a_restart_records_once(party):
    for told in ("Vane pays Mira", "recorded already, as entry 6"):
        with closing(Running(party.open.location)) as live:
            assert told in text_of(live.client("Kim").do("pay", PAYMENT, _key="same"))
    assert party("pc show Vane")["balance"] == 900


@pytest.mark.parametrize(("is_saved", "told"), [(False, "Vane pays Mira"), (True, "may have been recorded")])
def test_a_form_that_the_table_died_in_the_middle_of_records_once(party, monkeypatch, is_saved, told):
    perform = OpenCampaign.perform

    def dying(*given, **named):
        if is_saved:
            perform(*given, **named)
        raise OSError("The power failed")

    with closing(Running(party.open.location)) as live, monkeypatch.context() as patch:
        patch.setattr(OpenCampaign, "perform", dying)
        assert "power failed" in live.client("Kim").do("pay", PAYMENT, _key="same").text
    with closing(Running(party.open.location)) as live:
        assert told in text_of(live.client("Kim").do("pay", PAYMENT, _key="same"))
    assert party("pc show Vane")["balance"] == 900


def test_a_stale_move_is_refused_but_an_unrelated_roll_disturbs_nobody(live, party):
    kim, seen = live.client("Kim"), party(DEAL)["entry"]
    live.client("Sam").do("roll", notation="d20")
    assert kim.do("persuade play", played=["9S", "5D"], _after=seen).status_code == 200
    stale = kim.do("persuade resolve", _after=seen)
    assert stale.status_code == 409 and "moved on" in stale.text


def test_a_refusal_gives_its_rule_and_its_remedy_as_a_button(live, party):
    party(DEAL)
    refused = live.client("gm").do("persuade start", pc="Mira", addressed="Warden", _anyway="yes")
    assert re.search(r"rule [A-Z][0-9]+", refused.text)
    assert re.search(r'<a class="button small" href="do\?_command=persuade', refused.text)


def test_only_the_gm_is_offered_to_add_an_unknown_name(live):
    to_a_stranger = PAYMENT | {"payee": "Old Zygmunt"}
    assert "do?_command=npc+add&amp;name=Old+Zygmunt" in live.client("gm").do("pay", to_a_stranger).text
    refused = live.client("Kim").do("pay", to_a_stranger).text
    assert "the GM makes it first" in refused and "href" not in refused


def test_a_player_is_offered_only_their_own_things_to_give(live, party):
    party("item add Key --to Vane", "item add Axe --to Mira")

    def offered(command, field):
        form = live.client("Kim").get("do", _command=command).text
        return re.findall(f'name="{field}" value="([^"]+)"', form)

    assert offered("item give", "name") == ["Key"]


def test_a_forms_help_leaves_out_how_to_type_cards(live):
    gm = live.client("gm")
    assert "Deal an attempt. PC " in text_of(gm.get("do", _command="persuade start"))
    assert not re.search("--cards|--dice|--gm", text_of(gm.get("commands")))


@pytest.mark.parametrize(("command", "names"), UNFOLDED.items())
def test_what_a_form_is_for_is_not_folded_away(live, command, names):
    in_sight = live.client("gm").get("do", _command=command).text.partition("More options")[0]
    assert set(names) <= set(re.findall('name="([^"]+)"', in_sight))


def test_the_gm_can_overrule_from_a_refusal(live, party):
    party("persuade record Vane Warden --lost --undefeated 8D")
    gm, again = live.client("gm"), {"pc": "Vane", "addressed": "Warden"}
    assert 'name="--overrule"' in gm.do("persuade start", again).text
    assert "overrules P12" in text_of(gm.do("persuade start", again | {"--overrule": "a new offer"}))


@pytest.mark.parametrize(
    ("command", "fields", "cause"),
    [
        ("pay", {"payer": "Vane", "amount": "1"}, '"To" is needed'),
        ("day next", {"days": "many"}, 'a whole number, not "many"'),
        ("clock tick", {"name": "x", "segments": "0"}, "at least 1"),
        ("note", {"words": "a\0b"}, "NUL"),
        ("day next", {"_after": "soon"}, "not the number of an entry"),
        ("day next", {"_key": ""}, "no key"),
        ("dance", {}, "no command"),
        ("", {}, "no command"),
        ("status", {}, "not a change"),
    ],
)
def test_a_form_that_cannot_be_read_names_the_cause(live, command, fields, cause):
    response = live.client("gm").do(command, fields)
    assert response.status_code == 400 and cause in text_of(response)


def test_the_tables_cards_are_asked_for_one_by_one(live, party):
    party("house set chance table")
    gm, fields = live.client("gm"), {"pc": "Vane", "addressed": "Warden"}
    picker = gm.do("persuade start", fields | {"--cards": ["8S", "4D"]})
    assert "Card 1 of 3 for Vane's hand" in text_of(picker)
    assert picker.text.count('<button name="--cards"') == 53
    gm.do("persuade start", fields | {"--cards": ["8S", "4D", "9S", "5D", "2C"]})
    assert party("persuade show")["hand"] == ["9S", "5D", "2C"]


def test_a_stream_sends_the_whole_screen_and_then_only_what_changes(live, party):
    with live.client("Sam").updates() as updates:
        first = next(updates)
        assert {"sheet", "moves", "felt", "log"} <= set(first["regions"])
        party("pay Vane world 1gp")
        second = next(updates)
    assert set(second["regions"]) == {"latest", "party", "log"}
    assert (second["follows"], second["seal"]) == (first["seal"], party("seal")["seal"])


def test_the_switch_shows_the_gm_secrets_and_nobody_else(live, party):
    party('note --secret "the butler"')
    gm = live.client("gm")
    for show in (False, True, False):
        gm.http.post("secrets", data={"show": "yes" if show else "no"})
        for path in ("", "why?entry=6", "do?_command=log"):
            assert ("butler" in gm.get(path).text) is show
            assert "butler" not in live.client("Kim").get(path).text
        assert "butler" not in live.client("screen").get().text


def test_a_seat_leads_to_the_checker(live):
    kim = live.client("Kim")
    assert 'href="/checker"' in kim.get().text
    served = kim.http.get(f"http://127.0.0.1:{live.port}/checker")
    assert served.text == checker_page()


@pytest.mark.parametrize(
    ("command", "fields", "answer"),
    [
        ("verify", {"deep": "on", "file": "elsewhere"}, "The record holds: 5 entries checked and performed"),
        ("sql", {"query": "select 6 * 7 as answer"}, "answer 42"),
    ],
)
def test_the_long_reads_are_the_gms_alone(live, command, fields, answer):
    gm, kim = live.client("gm"), live.client("Kim")
    page = gm.get("do", _command=command, **fields)
    assert answer in text_of(page) and 'name="file"' not in page.text
    assert kim.get("do", _command=command, **fields).status_code in (400, 403)
    assert f"<b>{command}</b>" in gm.get("commands").text
    assert f"<b>{command}</b>" not in kim.get("commands").text


def test_a_query_sees_secrets_only_while_the_switch_is_on(live, party):
    party('note --secret "the butler"')
    gm = live.client("gm")
    for show in (False, True):
        gm.http.post("secrets", data={"show": "yes" if show else "no"})
        assert ("butler" in gm.get("do", _command="sql", query="select * from entries").text) is show


def test_forms_work_with_no_script(live, party):
    gm = live.client("gm")
    del gm.http.headers["X-Fragment"]
    form = gm.get("do", _command="pay").text
    hidden = dict(re.findall('<input type="hidden" name="([^"]*)" value="([^"]*)">', form))
    assert "Back to the table" in gm.http.post("do", data=hidden | PAYMENT).text
    assert party("pc show Mira")["balance"] == 1100


@pytest.mark.parametrize(
    ("form", "file"),
    [
        ({"name": "Salt March"}, "salt-march.campaign"),
        ({"_command": "demo", "name": "heist"}, "heist.campaign"),
    ],
)
def test_an_empty_folder_offers_a_new_campaign_or_a_demo(form, file):
    with closing(Running()) as live:
        assert live.server.links.seats == {}
        gm = Client(live.link("gm"))
        assert "Start a campaign" in gm.get().text
        assert gm.http.post("start", data=form).status_code == 303
        assert "The record" in gm.get().text
        assert gm.http.post("start", data={"name": "Another"}).status_code == 400
    assert [each.name for each in Path().glob("*.campaign")] == [file]


def test_a_campaign_on_a_server_is_played_and_followed(served):
    served("pc add Vane --player Kim --purse 10gp")
    with closing(Running(served.path)) as live, live.client("Kim").updates() as updates:
        next(updates)
        served("pay Vane world 1gp")
        assert "9gp" in next(updates)["regions"]["sheet"]
        assert live.client("Kim").do("roll", notation="d6").status_code == 200
        gm = live.client("gm")
        assert "The record holds" in gm.get("do", _command="verify").text
        assert "and verified it" in gm.http.post("files", data={"_command": "backup"}).text


def test_the_gm_can_prepare_a_change_in_secret(live, party):
    gm = live.client("gm")
    assert 'name="--secret"' in gm.get("do", _command="npc add").text
    assert gm.do("npc add", {"name": "Butler", "--secret": "on"}).status_code == 200
    assert "Butler" not in live.client("Kim").get().text + gm.get().text
    gm.http.post("secrets", data={"show": "yes"})
    assert "Not yet revealed" in gm.get().text and "Butler" in gm.get().text
    assert "Butler" not in live.client("Kim").get().text
