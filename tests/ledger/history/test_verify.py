import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import pairwise

import pytest

from tests.docs.transcripts import ROOT
from tests.support.terminal import Terminal

PLAY = [
    "pc add Ada --purse 5gp",
    "note hidden --secret",
    "deck new main",
    "deck draw main --face-down",
    "roll 2d6",
    "undo",
]
ALTERATIONS = {
    "its data": "UPDATE stored_events SET state = CAST(CAST(state AS TEXT) || ' ' AS BLOB) WHERE rowid = :row",
    "its data to text": "UPDATE stored_events SET state = 'x' WHERE rowid = :row",
    "its topic": "UPDATE stored_events SET topic = 'os:system' WHERE rowid = :row",
    "its version": "UPDATE stored_events SET originator_version = originator_version + 100 WHERE rowid = :row",
    "its aggregate": "UPDATE stored_events SET originator_id = originator_id || 'x' WHERE rowid = :row",
    "deleted": "DELETE FROM stored_events WHERE rowid = :row",
    "swapped with the next": """
        UPDATE stored_events SET rowid = 0 WHERE rowid = :row;
        UPDATE stored_events SET rowid = :row WHERE rowid = :next;
        UPDATE stored_events SET rowid = :next WHERE rowid = 0""",
}


@pytest.mark.parametrize("alteration", ALTERATIONS)
def test_altering_any_stored_row_makes_verify_name_its_entry(fragile, tmp_path, alteration):
    fragile(*PLAY)
    with closing(sqlite3.connect(fragile.path)) as db:
        rows = db.execute("SELECT rowid, originator_id FROM stored_events ORDER BY rowid").fetchall()
    copy, entry = Terminal(tmp_path / "copy"), 1
    following = dict(pairwise(row for row, _ in rows))
    for row, aggregate in rows[:-1] if alteration.startswith("swapped") else rows:
        shutil.copy(fragile.path, copy.path)
        with closing(sqlite3.connect(copy.path)) as db:
            script = (
                ALTERATIONS[alteration].replace(":row", str(row)).replace(":next", str(following.get(row)))
            )
            db.executescript("PRAGMA synchronous = OFF;" + script)
        result = copy.run("verify --json")
        assert (result.code, json.loads(result.out).get("bad_entry")) == (1, entry), (aggregate, result)
        entry += aggregate == "chain"
    assert entry >= len(PLAY) + 1


def test_nothing_is_built_on_an_altered_last_entry(fragile):
    fragile("pc add Ada --purse 5gp")
    with closing(sqlite3.connect(fragile.path)) as db, db:
        db.execute(
            "UPDATE stored_events SET state = CAST(replace(state, '500', '900') AS BLOB) WHERE topic = 'purse.credited'"
        )
    assert "Entry 2" in fragile.not_understood("pay Ada world 1gp")
    assert fragile.run("replay 2").code == 1


def test_only_a_seal_shows_that_the_tail_was_cut(fragile, tmp_path):
    shutil.copy(fragile.path, tmp_path / "older")
    seal = fragile("day next", "seal")["seal"]
    assert fragile(f"verify --seal 'Seal, for the players to keep: {seal}'")["sealed_to"] == 2
    older = Terminal(tmp_path / "older")
    assert older("verify")["ok"]
    assert "tail has been cut" in older.run(f"verify --seal {seal}").out
    older("day next 2")
    assert "rewritten" in older.run(f"verify --seal {seal}").out
    assert "not a whole seal" in fragile.not_understood(f"verify --seal {seal[:-1]}")


def test_finding_the_rules_of_a_stored_event_does_not_import_the_driver_for_postgresql():
    """It is optional, and takes longer to import than a short campaign takes to check."""
    program = "import sys; from ledger.registry import load_all_rules; load_all_rules(); print('psycopg' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True) == "False\n"
