"""A link is good for one campaign and one seating."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from commands.web.links import kept_file, player_viewer
from ledger.store.memory import forget
from tests.support.live_table import Client, Running
from tests.support.terminal import Terminal

EVERYONE = ("gm", "Kim", "screen")
KIM = player_viewer("Kim").place


def opens(live, link):
    """Whether the link's token admits anyone at that server."""
    return Client(live.server.table.url + link.split("/", 3)[3]).get().status_code == 200


def revoke(live):
    assert live.client("gm").http.post("seats", data={"place": KIM}).status_code == 200


@pytest.fixture(params=["fork", "namesake"])
def other(request, party):
    """Another campaign, in which Kim plays too."""
    path = Path("elsewhere", "other.campaign")
    path.parent.mkdir()
    if request.param == "fork":
        Terminal(party.open.location)(f"fork {path}")
    else:
        Terminal(path)("init Test", "pc add Vane --player Kim")
    return path


def test_no_link_opens_another_campaign(live, other):
    with closing(Running(other)) as second:
        for who in EVERYONE:
            assert opens(live, live.link(who)) and opens(second, second.link(who))
            assert not opens(second, live.link(who)) and not opens(live, second.link(who))


def test_two_runs_of_one_demo_share_no_link(tmp_path):
    for name in "ab":
        Terminal(tmp_path / name)("demo heist")
    with closing(Running(tmp_path / "a")) as first, closing(Running(tmp_path / "b")) as second:
        assert not opens(second, first.link("gm")) and not opens(second, first.link("screen"))


@pytest.mark.parametrize("who", EVERYONE)
def test_no_link_opens_a_campaign_that_is_moved_into_place(live, party, other, who):
    path, client = party.open.location, live.client(who)
    Terminal(other)("clock new Elsewhere")
    shutil.copy(path, "aside")
    with client.updates() as updates:
        next(updates)
        other.replace(path)
        assert list(updates) == ["unreadable"]
    for response in (client.get(), client.get("do", _command="log"), client.do("roll", notation="d6")):
        assert response.status_code == 403 and "Another campaign has taken" in response.text
    Path("aside").replace(path)
    assert client.get().status_code == 200


def test_links_outlast_play_a_restored_backup_and_a_move_of_the_file(party):
    path = party.open.location
    with closing(Running(path)) as live:
        links = [live.link(who) for who in EVERYONE]
    Terminal(path)("backup early.backup", "pay Vane Mira 1gp", "restore early.backup")
    party("pc add Oto --player KIM", "pc set Vane --player Lee", "pc rename Oto Otto", "pc retire Otto")
    moved = shutil.copy(path, "moved")
    with closing(Running(Path(moved))) as live:
        assert all(opens(live, link) for link in links)


def test_a_revoked_link_is_dead_on_every_server_and_stays_so(live, party):
    with closing(Running(party.open.location)) as second:
        old, kim = live.link("Kim"), second.client("Kim")
        with kim.updates() as updates:
            next(updates)
            revoke(live)
            assert next(updates) == "revoked"
        assert not opens(second, old) and opens(second, live.link("Kim"))
        second.client("gm").http.post("seats", data={"place": player_viewer("Sam").place})
    with closing(Running(party.open.location)) as third:
        assert not opens(third, old) and opens(third, live.link("Kim"))


LEAVING_AND_COMING = [
    ["pc set Vane --player Lee", "pc set Vane --player Kim"],
    ["pc set Vane --player Lee", "pc add Oto --player kim"],
    ["pc set Vane --player Lee", "undo"],
    ["undo 3", "pc add Oto --player Kim"],
]


@pytest.mark.parametrize("commands", LEAVING_AND_COMING)
@pytest.mark.parametrize("is_served", [True, False])
def test_an_old_link_does_not_return_with_the_name(party, commands, is_served):
    with closing(Running(party.open.location)) as live:
        old, sams = live.link("Kim"), live.link("Sam")
        if is_served:
            party(*commands)
            assert not opens(live, old)
    if not is_served:
        party(*commands)
    with closing(Running(party.open.location)) as live:
        assert not opens(live, old)
        assert opens(live, live.link("Kim")) and opens(live, sams)


def test_a_link_does_not_open_a_seating_that_took_its_place_after_a_restore(live, party):
    path = party.open.location
    shutil.copy(path, "before")
    party("pc add Oto --player Lee")
    old = live.link("Lee")
    Path("before").replace(path)
    forget(path)
    party("pc add Ulf --player Lee")
    assert not opens(live, old) and opens(live, live.link("Lee"))


def test_serving_an_older_copy_spoils_no_link_and_revives_no_revoked_one(live, party):
    older, first = Path(shutil.copy(party.open.location, "older")), live.link("Kim")
    party("pc set Vane --player Lee", "pc set Vane --player Kim")
    revoke(live)
    link = live.link("Kim")
    with closing(Running(older)) as second:
        assert not opens(second, first) and opens(second, second.link("Kim"))
    assert opens(live, link)


def test_the_link_of_an_empty_folder_becomes_its_campaigns_alone(tmp_path):
    with closing(Running()) as live, closing(Running()) as idle:
        link = live.link("gm")
        gm = live.client("gm")
        gm.http.post("start", data={"name": "New"})
        assert not opens(idle, link)
    with closing(Running()) as live:
        assert opens(live, link)


def test_deleting_its_file_revokes_the_gms_link(party):
    with closing(Running(party.open.location)) as live:
        link = live.link("gm")
    kept_file("gm.json").unlink()
    with closing(Running(party.open.location)) as live:
        assert not opens(live, link)


def test_links_of_release_0_2_go_on_working_where_nobody_else_can_hold_them(party, other):
    with party.open.reading(party.actor) as context:
        founding = context.view.entry(1).hash
    places = {"gm": "gm", "Kim": KIM, "Sam": player_viewer("Sam").place, "screen": "screen"}
    links = {who: f"http://old/{place}/join?token=old-{place}" for who, place in places.items()}
    kept_file("").mkdir(parents=True, exist_ok=True)
    kept_file("gm.json").write_text(json.dumps({"gm": "old-gm"}))
    seats = {place: f"old-{place}" for place in places.values() if place != "gm"}
    kept_file(f"{founding}.json").write_text(json.dumps(seats))
    party("pc set Mira --player Lee", "pc set Mira --player Sam")
    with closing(Running(party.open.location)) as live, closing(Running(other)) as second:
        assert [who for who, link in links.items() if opens(live, link)] == ["gm", "Kim", "screen"]
        assert not any(opens(second, link) for link in links.values())
        # A phone that joined then has its token in a cookie of this name.
        phone = Client(live.link("Kim") + "x")
        phone.http.cookies.set("token", f"old-{KIM}")
        assert "campaign-ledger-" in phone.get().headers["set-cookie"]
        revoke(live)
        assert not opens(live, links["Kim"])
