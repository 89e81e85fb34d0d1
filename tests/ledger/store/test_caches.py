"""Snapshots and the index can be lost or wrong, in either store, and nothing is lost with them."""

import json

import pytest

from ledger.store.snapshots import snapshot_row
from tests.support.servers import meddle

READS = ["status", "pc show Vane --at 12", "replay 24"]


@pytest.fixture
def played(anywhere, tmp_path):
    (tmp_path / "play.txt").write_text("pc add Vane\n" + "pay world Vane 1gp\n" * 25 + "undo 5\n")
    anywhere("run play.txt")
    return anywhere


def reads(campaign):
    return [campaign(command) for command in READS]


@pytest.mark.parametrize(
    "loss",
    [
        "DROP TABLE cache_snapshots",
        "DELETE FROM cache_snapshots",
        "UPDATE cache_snapshots SET topic = 'snapshot:0'",
        "ALTER TABLE cache_snapshots RENAME COLUMN state TO other",
        "DROP TABLE cache_touches",
        "DELETE FROM cache_touches",
        "ALTER TABLE cache_touches RENAME COLUMN version TO other",
        "DROP TABLE cache_open",
        "DELETE FROM cache_open",
    ],
)
def test_a_lost_cache_loses_nothing(played, loss):
    before = reads(played)
    assert meddle(played, "SELECT 1 FROM cache_snapshots")
    meddle(played, loss)
    assert reads(played) == before
    played.refused("undo 5", "G6")
    played("pay Vane world 24gp", "verify --deep")
    assert played("verify")["rebuilt"] == []


@pytest.mark.parametrize(
    "error",
    [
        "DROP TABLE cache_touches",
        "UPDATE cache_touches SET version = 1 WHERE entry = 12",
        "DELETE FROM cache_touches WHERE subject = 'undoes:5'",
        "INSERT INTO cache_touches VALUES ('undoes:6', 28, 0)",
        "INSERT INTO cache_open VALUES ('consequence:9', 99)",
    ],
)
def test_verify_finds_a_wrong_index_and_rebuilds_it(played, error):
    before = reads(played)
    meddle(played, error)
    assert "index" in played("verify")["rebuilt"]
    assert reads(played) == before
    assert played("verify")["rebuilt"] == []


@pytest.mark.parametrize("version", [20, 26, 500])
def test_verify_finds_a_wrong_snapshot_though_its_checksum_is_right(played, version):
    before = reads(played)
    ((state,),) = meddle(played, "SELECT state FROM cache_snapshots WHERE originator_id = 'purse:pc:2'")
    row = snapshot_row("purse:pc:2", version, json.dumps(json.loads(state) | {"balance": 10**6}).encode())
    meddle(played, "DELETE FROM cache_snapshots WHERE originator_id = 'purse:pc:2'")
    meddle(
        played, "INSERT INTO cache_snapshots VALUES (?, ?, ?, ?)", "purse:pc:2", version, row.topic, row.state
    )
    # One of a version that the purse has not reached is never loaded.
    assert (reads(played) == before) == (version == 500)
    assert "snapshots" in played("verify")["rebuilt"]
    assert reads(played) == before
