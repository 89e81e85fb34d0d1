"""Who gets in, and what nobody can do."""

import re
import stat
from contextlib import closing

import pytest
from platformdirs import user_data_path

from commands.web.guard import LARGEST_FORM, LARGEST_NOTE_FORM
from commands.web.links import player_viewer
from commands.web.streams import MOST_STREAMS_EACH
from tests.support.live_table import Client, Running

PAYMENT = {"payer": "Vane", "payee": "Mira", "amount": "1gp"}
PAGES = ["", "events", "commands", "seals?entry=1", "why?entry=1", "do?_command=status", "seats"]


@pytest.fixture
def unchanged(party):
    before = party.open.head()
    yield
    assert party.open.head() == before


def test_a_link_becomes_a_cookie_that_scripts_and_other_sites_cannot_use(live):
    kim = live.client("Kim")
    assert "token" not in kim.joined.headers["location"]
    assert {"HttpOnly", "SameSite=lax"} <= set(kim.joined.headers["set-cookie"].split("; "))
    page = kim.get()
    assert "Kim&#39;s seat" in page.text or "Kim's seat" in page.text
    assert "default-src 'none'; script-src 'self';" in page.headers["content-security-policy"]


@pytest.mark.parametrize("who", ["gm", "Kim", "screen"])
def test_a_wrong_token_shows_nothing_and_changes_nothing(live, unchanged, who):
    stranger = Client(live.link(who) + "x")
    stranger.http.cookies.set("token", "guess")
    for response in [stranger.joined, *map(stranger.get, PAGES), stranger.do("pay", PAYMENT)]:
        assert response.status_code == 403
        assert "Vane" not in response.text


def test_a_seats_token_opens_no_other_place(live):
    token = live.link("Kim").partition("?")[2]
    for other in ("gm", "Sam", "screen"):
        assert Client(f"{live.link(other).partition('?')[0]}?{token}").joined.status_code == 403


def test_a_foreign_host_is_refused(live):
    response = live.client("gm").http.get("", headers={"Host": "elsewhere.test"})
    assert response.status_code == 421 and "Vane" not in response.text


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "null", "http://table.test:1"])
def test_a_change_from_a_foreign_origin_is_refused(live, unchanged, origin):
    gm = live.client("gm")
    gm.http.headers["Origin"] = origin
    assert gm.do("pay", PAYMENT).status_code == 403


def test_following_a_link_changes_nothing(live, unchanged):
    assert live.client("gm").get("do", _command="pay", _key="1", **PAYMENT).status_code == 200


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("pay", PAYMENT),
        ("pay", PAYMENT | {"--as": "Kim", "--gm": "on", "as_player": "Kim"}),
        ("pay", {"payer": "Mira", "payee": "Vane", "amount": "99gp", "--overrule": "mine"}),
        ("roll", {"notation": "d20", "--dice": "20"}),
        ("day next", {}),
    ],
)
def test_a_forged_form_does_no_more_than_its_seat_may(live, unchanged, command, fields):
    response = live.client("Sam").do(command, fields)
    assert response.status_code == 403 and "(rule G11)" in response.text


def test_the_gms_pages_are_closed_to_a_seat_and_all_controls_to_the_shared_screen(live, unchanged):
    kim, screen = live.client("Kim"), live.client("screen")
    for client in (kim, screen):
        for path in ("seats", "download?name=journal.jsonl"):
            assert client.get(path).status_code == 403
        for path in ("secrets", "seats", "address", "start", "files"):
            assert client.http.post(path, data={"show": "yes"}).status_code == 403
    assert screen.do("day next").status_code == 403
    assert not re.search("<form|<a ", screen.get().text)


def test_no_ordinary_form_can_name_a_file(live, tmp_path, unchanged):
    gm = live.client("gm")
    (tmp_path / "people.csv").write_text("Name\nOto\n")
    assert gm.get("do", _command="chronicle", file="out.html").status_code == 200
    assert gm.do("import characters", file="people.csv").status_code == 400
    assert gm.do("backup", file="out.campaign").status_code == 400
    assert not list(tmp_path.glob("out.*"))


def test_no_screen_holds_a_link(live):
    tokens = [live.link(who).partition("=")[2] for who in ("gm", "Kim", "Sam", "screen")]
    gm = live.client("gm")
    for page in (gm.get(), gm.get("seats"), live.client("Kim").get(), live.client("screen").get()):
        assert not any(token in page.text for token in tokens)
    assert tokens[0] not in gm.get("seats", place="gm").text
    assert tokens[1] in gm.get("seats", place=player_viewer("Kim").place).text


def test_links_survive_a_restart_and_are_kept_outside_the_campaign(party):
    with closing(Running(party.open.location)) as first:
        token = first.link("Kim").partition("=")[2]
    with closing(Running(party.open.location)) as second:
        assert second.link("Kim").endswith(token)
    assert token.encode() not in party.open.location.read_bytes()
    kept = list((user_data_path("campaign-ledger") / "table").iterdir())
    assert kept and all(stat.S_IMODE(each.stat().st_mode) == 0o600 for each in kept)


def test_revoking_a_seat_ends_its_stream_and_its_link(live, unchanged):
    kim, sam = live.client("Kim"), live.client("Sam")
    with kim.updates() as updates:
        next(updates)
        live.client("gm").http.post("seats", data={"place": player_viewer("Kim").place})
        assert next(updates) == "revoked"
    assert kim.do("pay", PAYMENT).status_code == 403
    assert sam.get().status_code == live.client("Kim").get().status_code == 200


def test_a_player_whom_no_sheet_names_loses_their_seat(live, party):
    kim = live.client("Kim")
    with kim.updates() as updates:
        next(updates)
        party("pc set Vane --player Lee")
        assert next(updates) == "revoked"
    assert kim.get().status_code == 403


def test_bodies_past_their_limits_are_refused(live, unchanged, monkeypatch):
    monkeypatch.setattr("commands.web.guard.LARGEST_UPLOAD", 2 * LARGEST_FORM)
    gm = live.client("gm")
    assert gm.do("roll", dice="x" * LARGEST_FORM).status_code == 413
    assert gm.do("note", words="x" * LARGEST_NOTE_FORM).status_code == 413
    assert gm.http.post("files", content=b"x" * (2 * LARGEST_FORM + 1)).status_code == 413
    assert gm.http.post("do", content=iter([b"_command=day+next&_key=1"])).status_code == 411


def test_a_seats_oldest_stream_makes_way_for_one_too_many(live):
    kim = live.client("Kim")
    with kim.updates() as oldest:
        next(oldest)
        others = [kim.updates() for _ in range(MOST_STREAMS_EACH)]
        kept_open = [each.__enter__() for each in others]
        assert all(next(each)["seal"] for each in kept_open)
        assert next(oldest) == "crowded"


@pytest.mark.usefixtures("any_text")
def test_names_and_notes_stay_text(live, party):
    markup = '<img src=x onerror="alert(1)"><!--stamp-->'
    party(["pc", "rename", "Vane", markup], ["note", markup], ["clock", "new", f"{markup}!"])
    for who in ("gm", "Kim", "screen"):
        client = live.client(who)
        pages = [""] if who == "screen" else ["", "why?entry=8", "do?_command=pay", "do?_command=log"]
        for page in map(client.get, pages):
            assert "&lt;img" in page.text and "<img" not in page.text
