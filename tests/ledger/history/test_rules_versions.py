"""An entry is checked and replayed under the version of the rules that it names, and a new one gets today's."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ledger.registry import RULES
from tests.released.test_campaigns import opened
from tests.support import forgery
from tests.support.servers import meddle
from tests.support.verifiers import standalone

# 0.2.1 rerolled the two successes as if they were 1s. Its last entry, 12, is such a roll that is still secret.
NOTATION, FIRST_FACES, TODAYS_FACES = "3d6cs>=5r1", "6 5 2 3 4", "6 1 2 5"


@pytest.fixture
def old(tmp_path):
    return opened("dice.campaign", tmp_path)


def holds_everywhere(campaign):
    assert campaign("verify --deep")["ok"]
    for copy in ("player.jsonl", "gm.jsonl --gm"):
        campaign(f"export journal {copy}")
        assert campaign(f"verify {copy.split()[0]} --deep")["ok"]
        holds, message = standalone(copy.split()[0])
        assert holds, message


def test_old_rolls_replay_as_they_were_played(old):
    assert old("replay 1-12 --gm")["matches"]
    holds_everywhere(old)


def test_a_roll_kept_secret_under_the_first_rules_is_revealed_as_the_gm_saw_it(old):
    assert old("reveal 12")["total"] == 0 + 3 + 4
    holds_everywhere(old)


def test_new_rolls_in_an_old_campaign_test_the_face_wherever_dice_are_written(old):
    dice = f"--dice '{TODAYS_FACES}'"
    assert old(f"roll '{NOTATION}' {dice}")["total"] == 2
    assert old(f"table roll omens {dice}")["total"] == 2
    assert old(f"do pool {dice}")["total"] == 2
    before = old("balance")["balances"]["Ada"]
    old(f"effect apply 'gain {NOTATION} cp' --to Ada {dice}")
    assert old("balance")["balances"]["Ada"] == before + 2
    secret = old(f"roll '{NOTATION}' --secret {dice}")["entry"]
    assert old(f"reveal {secret}")["total"] == 2
    holds_everywhere(old)


def test_a_what_if_changes_only_what_is_supposed(old):
    assert f"{NOTATION}: 3 (" in old.text("whatif 3 --dice '6 5 2 1 2'")


def test_an_old_entry_that_was_forged_is_a_failure_and_no_change_of_rules(old):
    old("export journal copy.jsonl")
    lines = forgery.read("copy.jsonl")
    entry = forgery.edit(
        lines, "entry", lambda _: {"args": {"notation": "d6"}}, lambda it: "notation" in it["args"]
    )
    forgery.write("copy.jsonl", forgery.rechain(lines))
    assert json.loads(old.run("verify copy.jsonl --deep --json").out)["bad_entry"] == entry


def test_a_new_entry_cannot_show_a_roll_as_the_first_rules_read_it(old):
    old("export journal copy.jsonl")
    lines = forgery.read("copy.jsonl")[:4]
    for line in lines[1:]:
        line["events"][0]["data"] = line["events"][0]["data"].replace('"core/1"', f'"core/{RULES}"')
    forgery.write("copy.jsonl", forgery.rechain(lines))
    assert "chance.rolled shows something" in old.run("verify copy.jsonl").out
    assert standalone("copy.jsonl")[1].startswith("Entry 3: the step chance.rolled")


def mark_of(path: Path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def test_only_a_saved_change_shuts_earlier_releases_out_of_a_file(old):
    old("status", "verify --deep", "whatif 3 --dice '2 2 2'")
    assert mark_of(old.path) == 1
    old("note hello")
    assert mark_of(old.path) == RULES


def test_a_change_shuts_earlier_releases_out_of_a_campaign_on_a_server(served, database):
    meddle(served, "UPDATE campaign_format SET format = 1")
    served("status")
    assert database.sql("SELECT format FROM campaign_test.campaign_format") == [(1,)]
    served("note hello")
    assert database.sql("SELECT format FROM campaign_test.campaign_format") == [(RULES,)]
