"""G16: a redacted note's words reach no player, and the record still verifies."""

import shlex
from pathlib import Path

import pytest

from commands.service.actors import Actor
from commands.service.context import Context
from commands.service.host import Host
from commands.service.options import Options
from commands.service.secrecy import prepare
from ledger.amending.actions import Amend
from ledger.campaign import StoredCampaign
from ledger.engine.action import Hidden
from ledger.engine.decision import Call
from ledger.world.notes import WriteNote
from tests.support import forgery
from tests.support.terminal import Terminal
from tests.support.verifiers import standalone

SETUP = ("session start", "npc add Mayor")
SLIP = "the [[Mayor]] is the werewolf"


def perform(campaign, action):
    """As an earlier release did."""
    stored = StoredCampaign.open(campaign.path)
    with stored.changing() as work:
        work.perform(action, Call("gm"))
    stored.close()


def hashed_secret(campaign):

    stored = StoredCampaign.open(campaign.path)
    with stored.changing() as work:
        prepare(Context(work, Actor("gm"), Options(), Host(None)), lambda trial: trial.do(WriteNote(SLIP)))
    stored.close()
    campaign("reveal 4")


NEW = {
    "written": [f"note '{SLIP}' --title werewolf"],
    "amended to": ["note harmless", f"amend 4 --text '{SLIP}'"],
    "amended from": [f"note '{SLIP}'", "amend 4 --text harmless"],
    "amendment undone": ["note harmless", "amend 4 --title werewolf", "undo 5"],
    "undone": [f"note '{SLIP}'", "undo 4"],
    "revealed": [f"note '{SLIP}' --secret", "reveal 4", "amend 4 --title werewolf"],
    "amended in secret": ["note first --secret", f"amend 4 --text '{SLIP}' --gm", "reveal 4"],
    "disputed": [f"note '{SLIP}'", "dispute open 4 why", "note other --corrects 4"],
}
HASHED = {
    "written": lambda it: perform(it, WriteNote(SLIP, ("npc:3",))),
    "amended": lambda it: (perform(it, WriteNote("harmless")), perform(it, Amend(4, text=f" {SLIP} "))),
    "amended since": lambda it: (perform(it, WriteNote(SLIP)), it("amend 4 --title werewolf")),
    "revealed": hashed_secret,
    "first release": lambda it: (perform(it, WriteNote(Hidden(SLIP), ("npc:3",))), it("reveal 4")),
}


def reads(last):
    each = [f"{read} {entry}" for entry in range(4, last + 1) for read in ("show --events", "replay")]
    each += [f"whatif {entry} --dice 1" for entry in range(4, last + 1)]
    each += [f"whatif {last} 'amend 4 --title x'", f"whatif {last} 'undo 4'", "whatif 5 'reveal 4'", "audit"]
    lists = ["log --all", "report search Mayor", "npc show Mayor", "report recap", "report history Mayor"]
    lists += ["dispute list", "sql 'select * from entries'", "sql 'select * from steps'"]
    lists += ["sql 'select * from events'"]
    return [*each, *(f"{read}{at}" for read in lists for at in ("", " --at 4", f" --at {last - 1}"))]


def check_withheld(campaign):
    campaign("report search werewolf", "sql 'select * from steps'")
    last = (done := campaign("redact 4"))["entry"]
    cache = Path(f"{campaign.path}.cache")
    assert not cache.exists()
    for read in reads(last):
        result = campaign.run(f"{read} --json")
        assert "werewolf" not in result.out + result.err, read
    assert campaign("report search werewolf")["matches"] == 0
    campaign("chronicle now.html", f"chronicle then.html --at {last - 1}", "export sqlite tables.sqlite")
    campaign(f"fork other.campaign --at {last - 1}")
    assert "werewolf" not in Terminal(Path("other.campaign")).text("log --all")
    for file in (cache, Path("now.html"), Path("then.html"), Path("tables.sqlite")):
        assert b"werewol" not in file.read_bytes(), file
    assert "werewolf" in campaign.text(f"replay 4-{last} --gm")
    assert [each["entry"] for each in campaign("audit")["redactions"]] == [last]
    return done


@pytest.mark.parametrize("case", NEW)
def test_it_is_gone_from_every_answer_and_file(campaign, case, long):
    if not long and case not in ("written", "amended in secret"):
        pytest.skip("It needs --long.")
    commands = NEW[case]
    seal = campaign(*SETUP, *commands, "seal")["seal"]
    assert not check_withheld(campaign)["in_journal"]
    assert "still_held" not in campaign("export journal p.jsonl")
    assert "werewolf" not in Path("p.jsonl").read_text()
    assert campaign(f"verify p.jsonl --deep --seal {seal}")["ok"] and standalone("p.jsonl", [seal])[0]
    assert campaign("log --about Mayor --kind note")["entries"] == []


@pytest.mark.parametrize("case", HASHED)
def test_hashed_words_are_hidden_too_and_the_journal_is_said_to_hold_them(campaign, case, long):
    if not long and case != "revealed":
        pytest.skip("It needs --long.")
    campaign(*SETUP)
    HASHED[case](campaign)
    assert check_withheld(campaign)["in_journal"]
    assert "still holds the words of the redacted note of entry 4" in campaign.text("export journal p.jsonl")
    assert campaign("verify p.jsonl --deep")["ok"]


def test_a_cache_that_was_left_behind_is_made_afresh(campaign):
    campaign("note werewolf", "report search werewolf")
    cache = Path(f"{campaign.path}.cache")
    before = cache.read_bytes()
    campaign("redact 2")
    cache.write_bytes(before)
    assert "werewolf" not in campaign.text("log")
    assert b"werewol" in before and b"werewol" not in cache.read_bytes()


def test_a_redaction_is_for_good_and_outlasts_an_undo_of_its_note(campaign):
    campaign("note werewolf", "redact 2")
    assert "can never be undone" in campaign.refused("undo 3", "G6")
    assert "redacted already" in campaign.not_understood("redact 2")
    assert "has been redacted" in campaign.refused("amend 2 --title again", "G16")
    assert "werewolf" in campaign.text("log --gm") and campaign("report search werewolf --gm")["matches"]
    assert "werewolf" not in campaign.text("undo 2") + campaign.text("log")


def test_only_the_gm_redacts_and_only_a_public_note(campaign):
    campaign("pc add Vane --player Kim", "note mine --as Kim", "note hush --secret")
    campaign.refused("redact 3 --as Kim", "G11")
    assert "not a note" in campaign.not_understood("redact 2")
    assert "still secret" in campaign.not_understood("redact 4")
    assert "no entry 9" in campaign.not_understood("redact 9")


def test_a_players_copy_cannot_end_between_a_note_and_its_redaction(campaign):
    campaign("day next", "note werewolf", "redact 3")
    assert "entry 4 or later" in campaign.refused("export journal p.jsonl --at 3", "G16")
    assert not Path("p.jsonl").exists()
    campaign("export journal p.jsonl --at 2", "export journal gm.jsonl --at 3 --gm")


@pytest.mark.parametrize(
    "commands", [["note a"], ["note a --secret", "reveal 2"], ["note b", "amend 2 --text a"]]
)
@pytest.mark.parametrize("copy", ["", "--gm"])
def test_every_verifier_misses_a_public_notes_words(campaign, commands, copy):
    campaign(*commands, "note c", "redact last", f"export journal p.jsonl {copy}")
    lines = forgery.read("p.jsonl")
    for line in lines[1:]:
        line["secrets"] = [each for each in line["secrets"] if each["value"] != '{"text":"a"}']
    forgery.write("cut.jsonl", lines)
    assert campaign.run("verify cut.jsonl").code == 1
    ok, message = standalone("cut.jsonl")
    assert not ok and "the words of a note are missing" in message


def test_no_other_kind_of_entry_can_withhold_words(campaign):
    campaign("note a", "day next", "export journal p.jsonl")
    lines = forgery.read("p.jsonl")
    digest = campaign("show 2")["args"]["words"]["$secret"]
    lines[2]["secrets"] = []
    forgery.add_event(lines, 3, f"redaction:{digest}", "redaction.made", {"entry": 2})
    forgery.rechain(lines)
    forgery.write("forged.jsonl", lines)
    assert "is no redaction" in campaign.run("verify forged.jsonl").out
    assert "no redaction" in standalone("forged.jsonl")[1]


@pytest.mark.parametrize(
    "commands",
    [
        ["backup other.campaign"],
        ["salvage other.campaign"],
        ["export journal all.jsonl --gm", "-c other.campaign import journal all.jsonl"],
    ],
)
def test_the_gms_copies_keep_the_words_and_the_redaction(anywhere, commands):
    anywhere("note werewolf", "note harmless", "log", "redact 2")
    assert "werewolf" not in anywhere.text("log") + anywhere.text("show 2 --at 2")
    for command in commands:
        assert (Terminal() if command.startswith("-c ") else anywhere).run(shlex.split(command)).code == 0
    other = Terminal(Path("other.campaign"))
    assert "harmless" in other.text("log") and "werewolf" not in other.text("log")
    assert "werewolf" in other.text("show 2 --gm")
