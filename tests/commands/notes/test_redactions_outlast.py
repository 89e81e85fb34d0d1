"""G16: no way of giving up entries puts redacted words back before the players."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.terminal import Terminal

SLIPS = {
    "note": (["note werewolf"], "redact 3"),
    "revealed": (["note werewolf --secret", "reveal 3"], "redact 4"),
    "whisper": (["note werewolf --to Kim"], "redact 3"),
}


def check_withheld(campaign):
    assert "werewolf" not in campaign.text("log --all --as Kim")
    assert "harmless" in campaign.text("log --all --as Kim")
    campaign("export journal p.jsonl --replace")
    assert "werewolf" not in Path("p.jsonl").read_text()
    assert campaign("verify p.jsonl --deep")["ok"]


@pytest.mark.parametrize("case", SLIPS)
def test_a_restore_and_a_fork_keep_a_redaction(campaign, case):
    slip, redaction = SLIPS[case]
    last = campaign("pc add Vane --player Kim", *slip, "note harmless")["entry"]
    campaign("backup b.backup", redaction)
    assert len(campaign("restore b.backup --dry-run")["redacted"]) == 1
    done = campaign("restore b.backup")
    assert (done["entry"], done["entries"]) == (last + 1, last + 2)
    assert done["seal"] == campaign("seal")["seal"]
    check_withheld(campaign)
    campaign(f"fork other.campaign --at {last}")
    check_withheld(Terminal(Path("other.campaign")))


def test_a_redaction_that_the_backup_has_or_does_not_need_is_not_made_again(campaign):
    campaign("note werewolf", "redact 2", "backup b.backup", "note later", "redact 4")
    assert campaign("restore b.backup")["redacted"] == []


def test_the_automatic_backups_speak_for_a_campaign_that_is_gone(campaign):
    campaign("pc add Vane --player Kim", "note werewolf", "note harmless", "backup b.backup")
    campaign("session start", "redact 3", "session end")
    campaign.path.unlink()
    assert "The note of entry 3 stays redacted." in campaign.text("restore b.backup")
    check_withheld(campaign)


@pytest.mark.parametrize("choice", ["--keep", "theirs.campaign"])
@pytest.mark.parametrize("redacted_in", ["ours", "theirs"])
def test_either_side_of_a_parting_keeps_the_redactions_of_both(campaign, choice, redacted_in):
    campaign("pc add Vane --player Kim", "note werewolf", "note harmless", "log")
    Path("away").mkdir()
    theirs = Terminal(Path(shutil.copy(campaign.path, "away/theirs.campaign")))
    for name, side in (("ours", campaign), ("theirs", theirs)):
        side("roll d6", "redact 3" if name == redacted_in else "day next")
    shutil.copy(theirs.path, "theirs.campaign")
    campaign(f"restore {choice}")
    check_withheld(campaign)


def test_a_salvage_keeps_a_redaction_from_beyond_the_damage(campaign):
    campaign("pc add Vane --player Kim", "note werewolf", "note harmless", "pay world Vane 5gp", "redact 3")
    Path("away").mkdir()
    damaged = Terminal(Path(shutil.copy(campaign.path, "away/damaged.campaign")))
    with closing(sqlite3.connect(damaged.path)) as db, db:
        for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall():
            db.execute(f"DROP TRIGGER {name}")
        db.execute("DELETE FROM stored_events WHERE originator_id = 'purse:pc:2'")
    done = damaged("salvage saved.backup")
    saved = Terminal(Path("saved.backup"))
    assert (done["redacted"], done["lost"], done["seal"]) == ([3], 2, saved("seal")["seal"])
    check_withheld(saved)
