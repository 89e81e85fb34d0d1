"""What the ledger records ahead of a first change: effects in an older campaign, and new seeds in a rescued one."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from commands.api import Campaign
from commands.parser.root import parse_request
from commands.service.actors import Actor
from commands.service.admission import carry_out
from commands.service.context import Context
from commands.service.host import Host
from commands.service.options import Options
from ledger.campaign import StoredCampaign
from ledger.store.files import open_store
from tests.docs.transcripts import ROOT
from tests.support.live_table import Running
from tests.support.table import Table
from tests.support.terminal import Terminal

ON, RECOVER = "setting.turn_on_effects", "campaign.recover"
LUCK = "d4,Result,Applies\n1-4,Robbed,lose 3 gp\n"


def actions_after(campaign, number):
    with campaign.view() as view:
        return [view.entry(each).header.action for each in range(number + 1, view.head.number + 1)]


@pytest.fixture
def older():
    """Begun under 0.1.0. In entry 39 Kim gets a seat, as if from a release that left effects off."""
    path = Path(shutil.copy(ROOT / "tests/released/0.1.0/gelgelim.campaign", "old.campaign"))
    with closing(StoredCampaign(open_store(path))) as unwatched, unwatched.changing() as work:
        context = Context(work, Actor("gm"), Options(), Host(parse_request))
        carry_out(context, parse_request(["pc", "set", "Vane", "--player", "Kim"]))
    return Terminal(path)


@pytest.fixture(params=["older", "salvaged", "imported", "older and salvaged"])
def waiting(request, older):
    """A campaign, the number of its entries, and what must be recorded before it is changed."""
    if request.param == "older":
        return older, 39, [ON]
    if request.param != "older and salvaged":
        older("note begun")
    if request.param == "imported":
        older("export journal all.jsonl --gm")
    rescued = Terminal(Path("rescued.campaign"))
    rescued("import journal all.jsonl") if request.param == "imported" else older("salvage rescued.campaign")
    return (rescued, 39, [RECOVER, ON]) if request.param == "older and salvaged" else (rescued, 41, [RECOVER])


def by_command_file(campaign):
    Path("evening.txt").write_text("roll d6 --dice 2\n")
    assert "Before that" in campaign.text("run evening.txt")


def at_the_table(who):
    def tap(campaign):
        with closing(Running(campaign.path)) as live:
            assert "Before that" in live.client(who).do("roll", notation="d6").text

    return tap


DOORS = {
    "terminal": lambda campaign: campaign("roll d6")["notice"],
    "as a player": lambda campaign: campaign("roll d6 --as Kim")["notice"],
    "API": lambda campaign: Campaign.open(campaign.path).do("roll", "d6", author="gm").data["notice"],
    "API seat": lambda campaign: Campaign.open(campaign.path).seat("Kim").do("roll", "d6").data["notice"],
    "command file": by_command_file,
    "GM's screen": at_the_table("gm"),
    "phone": at_the_table("Kim"),
}


@pytest.mark.parametrize("waiting", ["older and salvaged"], indirect=True)
@pytest.mark.parametrize("door", DOORS)
def test_they_come_with_the_first_change_through_any_door(waiting, door):
    campaign, entries, due = waiting
    DOORS[door](campaign)
    assert actions_after(campaign, entries)[:3] == [*due, "chance.roll"]


def test_they_are_recorded_once_and_replay(waiting):
    campaign, entries, due = waiting
    assert campaign("roll d6")["entry"] == entries + len(due) + 1
    assert "notice" not in campaign("roll d6")
    assert actions_after(campaign, entries) == [*due, "chance.roll", "chance.roll"]
    assert campaign("verify --deep")["ok"]


def test_no_read_dry_run_or_refusal_records_them(waiting):
    campaign, entries, due = waiting
    Path("luck.csv").write_text(LUCK)
    Path("pay.csv").write_text("From,To,Amount\nworld,Vane,1gp\n")
    Path("evening.txt").write_text("pay world Vane 1gp\n")
    # A cache that an earlier release made may be rebuilt.
    campaign("status")
    before = campaign.path.read_bytes()
    campaign("status", "log", "audit", "house list", "whatif 35 --set persuasion.trump=outrank", "backup b")
    for command in ("import table luck.csv", "import money pay.csv", "run evening.txt"):
        assert "notice" not in campaign(f"{command} --dry-run")
    campaign.refused("pay Vane Mira 9999gp", "G2")
    campaign.not_understood("pay Nobody Mira 1gp")
    assert campaign.path.read_bytes() == before
    campaign("note now")
    assert actions_after(campaign, entries)[:-1] == due


def test_a_campaign_that_stays_open_still_owes_them_after_a_refusal_and_a_dry_run(waiting):
    campaign, entries, due = waiting
    Path("luck.csv").write_text(LUCK)
    with closing(Table(campaign.path)) as table:
        table.refused("pay Vane Mira 9999gp", "G2")
        assert table("import table luck.csv --dry-run", "status")["entries"] == entries
        table("roll d6", "roll d6")
    assert actions_after(campaign, entries) == [*due, "chance.roll", "chance.roll"]


@pytest.mark.parametrize("who", ["", " --as Kim"])
def test_a_plain_undo_takes_back_the_users_change(waiting, who):
    campaign, entries, _ = waiting
    paid = campaign(f"pay Vane Mira 1cp{who}")["entry"]
    assert campaign(f"undo{who}")["undone"] == paid
    assert "can never be undone" in campaign.refused(f"undo {entries + 1}", "G6")
    assert campaign("house list")["settings"]["effects"] == "applied"


def test_as_the_first_change_undo_and_last_mean_the_users_last_entry(fragile):
    paid = fragile("pc add Vane", "pay world Vane 5gp")["entry"]
    fragile("salvage one", "salvage two")
    assert Terminal(Path("one"))("undo")["undone"] == paid
    assert Terminal(Path("two"))("amend last --amount 2gp", "balance")["balances"]["Vane"] == 200


def test_a_row_changes_a_purse_in_a_campaign_begun_under_0_1_0(older):
    Path("luck.csv").write_text(LUCK)
    before = older("balance")["balances"]["Vane"]
    assert "recorded (until the next change)" in older.text("house list")
    older("import table luck.csv --name luck", "table roll luck --by Vane")
    assert older("balance")["balances"]["Vane"] == before - 300
    assert [(each["entry"], each["author"], each["value"]) for each in older("audit")["settings"]][-1] == (
        40,
        "the ledger",
        "applied",
    )


def test_a_dry_run_is_tried_with_effects_on_as_the_change_would_be(older):
    Path("luck.csv").write_text(LUCK.replace("lose 3 gp", "win the lottery"))
    assert "not a gain or a loss" in older.not_understood("import table luck.csv --dry-run")


def test_a_gm_who_chose_recorded_keeps_it(older):
    Path("luck.csv").write_text(LUCK)
    before = older("house set effects recorded", "balance")["balances"]
    older("import table luck.csv --name luck", "table roll luck --by Vane")
    assert older("balance")["balances"] == before
    assert actions_after(older, 39).count(ON) == 1


def test_a_restore_of_an_older_campaign_is_still_one_entry(older):
    older("backup kept", "restore kept")
    assert actions_after(older, 39) == [RECOVER]


@pytest.mark.parametrize("way", ["copy rescued moved", "-c rescued backup moved", "cp"])
def test_a_copy_of_a_rescued_file_changes_its_seeds_too(fragile, terminal, way):
    fragile("salvage rescued")
    shutil.copy("rescued", "moved") if way == "cp" else terminal(way)
    moved = Terminal(Path("moved"))
    moved("roll d6")
    assert actions_after(moved, 1) == [RECOVER, "chance.roll"]


def test_restoring_a_salvaged_file_changes_the_seeds_once(fragile):
    fragile("salvage rescued", "restore rescued", "roll d6")
    assert actions_after(fragile, 1) == [RECOVER, "chance.roll"]


@pytest.mark.parametrize("way", ["import", "copy"])
def test_they_are_recorded_on_a_server_too(older, database, terminal, way):
    served = database.terminal("old")
    if way == "import":
        older("export journal all.jsonl --gm")
        served("import journal all.jsonl")
    else:
        older("salvage rescued")
        terminal(f"copy rescued '{served.path}'")
    served.refused("pay Vane Mira 9999gp", "G2")
    assert served("seal")["entries"] == 39
    served("roll d6", "roll d6")
    assert actions_after(served, 39) == [RECOVER, ON, "chance.roll", "chance.roll"]
