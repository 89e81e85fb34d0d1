"""A long campaign is verified by two processes, with the result that one would give."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from ledger.campaign import StoredCampaign
from ledger.engine.decision import Call
from ledger.history import parallel
from ledger.history.checking import Check
from ledger.play.free_roll import Roll
from ledger.registry import RULES
from ledger.store.snapshots import snapshot_row
from tests.support import forgery
from tests.support.servers import meddle
from tests.support.terminal import Terminal

EVENING = [
    "session start",
    "deck draw main --face-down",
    "roll 2d6",
    "roll 1d6 --dice 3",
    "consequence add loan Vane Warden --amount 1gp",
    *["pay world Vane 1gp"] * 22,
    "day next",
    "undo",
    "deck shuffle main --all",
    "session end",
]


@pytest.fixture
def played(fragile):
    lines = ["pc add Vane", "npc add Warden", "deck new main", *EVENING, *EVENING, "consequence cancel 1"]
    Path("play.txt").write_text("\n".join(lines))
    fragile("run play.txt --deal")
    return fragile


@pytest.fixture
def results(played, monkeypatch, tmp_path):
    """Of one process and of two, on like copies, and how many entries the first of the two checked."""

    def both(command="verify"):
        twin, taken, take = Terminal(Path(shutil.copy(played.path, tmp_path / "twin"))), [], Check.take
        alone = json.loads(twin.run(f"{command} --json").out)
        with monkeypatch.context() as patch:
            patch.setattr(parallel, "FEWEST_ENTRIES", 2)
            patch.setattr(parallel, "OWN_SHARE", dict.fromkeys(parallel.OWN_SHARE, parallel.Share(0, 0.5)))
            patch.setattr(parallel.os, "cpu_count", lambda: 2)
            patch.setattr(Check, "take", lambda check, entry: taken.append(entry) or take(check, entry))
            assert json.loads(played.run(f"{command} --json").out) == alone
        return alone, len(taken)

    return both


def test_a_sound_campaign_is_shared_out_and_its_counts_are_added_up(results):
    result, checked_here = results("verify --deep")
    assert result["chance"] == {"recomputed": 6, "waiting": 0, "from_table": 2}
    assert (result["rebuilt"], checked_here) == ([], result["entries"] // 2)


@pytest.mark.parametrize("entry", [10, 34, 35, 60])
@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE stored_events SET topic = 'x' WHERE originator_id = 'journal' AND originator_version = ?",
        "DELETE FROM stored_events WHERE originator_id = 'journal' AND originator_version = ?",
    ],
)
def test_damage_in_either_share_or_at_the_seam_is_named(played, results, damage, entry):
    meddle(played, damage, entry)
    assert results()[0]["bad_entry"] == entry


def test_a_stray_row_between_the_two_shares_is_found(played, results):
    meddle(played, "UPDATE stored_events SET rowid = -rowid")
    meddle(played, "UPDATE stored_events SET rowid = -2 * rowid")
    seam = "SELECT rowid + 1 FROM stored_events WHERE originator_id = 'chain' AND originator_version = 34"
    columns = "rowid, originator_id, originator_version, topic, state"
    meddle(played, f"INSERT INTO stored_events ({columns}) VALUES (({seam}), 'purse:x', 1, 'x', x'7b7d')")
    assert results()[0]["bad_entry"] == 35


@pytest.mark.parametrize(
    "error",
    [
        "UPDATE cache_touches SET version = version - 1 WHERE subject = 'purse:world' AND entry < 35",
        "DELETE FROM cache_touches WHERE entry = 60",
        "INSERT INTO cache_open VALUES ('consequence:1', 99)",
    ],
)
def test_a_wrong_index_is_found_in_either_share(played, results, error):
    meddle(played, error)
    assert results()[0]["rebuilt"] == ["index"]


@pytest.mark.parametrize("version", [20, 40, 500])
def test_a_wrong_snapshot_is_found_though_the_worker_starts_from_it(played, results, version):
    row = snapshot_row("purse:world", version, b'{"balance":7}')
    meddle(
        played,
        "INSERT OR REPLACE INTO cache_snapshots VALUES (?, ?, ?, ?)",
        "purse:world",
        version,
        row.topic,
        row.state,
    )
    assert results()[0]["rebuilt"] == ["snapshots"]


def test_an_entry_of_the_workers_share_that_the_rules_would_not_give_is_named(played, results):
    played("export journal all.jsonl --gm")
    lines = forgery.read("all.jsonl")
    forged = forgery.edit([None, *lines[50:]], "entry", lambda _: {"day": 9})
    forgery.write("all.jsonl", forgery.rechain(lines))
    played.path.unlink()
    played("import journal all.jsonl")
    assert results("verify --deep")[0]["bad_entry"] == forged


def test_if_the_other_process_cannot_start_this_one_does_it_all(results, monkeypatch):
    monkeypatch.setattr(parallel.sys, "executable", "no such program")
    result, checked_here = results()
    assert result["ok"]
    assert checked_here == result["entries"]


def test_rules_that_go_back_just_where_the_second_process_starts_are_found(fragile):
    with closing(StoredCampaign.open(fragile.path)) as stored, stored.changing() as work:
        for rules in (RULES, 1, 1):
            work.perform(Roll("d6"), Call("gm", rules=rules))
    with fragile.view() as view:
        store = view.timeline.store
        first, second = Check(store), Check(store, after=2)
        for entry in store.entries():
            (first if entry.number <= 2 else second).take(entry)
        findings, indexed = second.findings(), store.index.fingerprint(view.head.number)
        assert not first.vouch_for(findings, indexed)
        assert first.vouch_for(findings._replace(first_rules=RULES), indexed)
