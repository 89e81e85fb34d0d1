"""A long verification holds only some aggregates at a time, and must find just what it would otherwise."""

import pytest

from ledger.engine import timeline
from ledger.history import checking
from ledger.store.snapshots import snapshot_row
from tests.released.test_campaigns import SEAL, opened
from tests.support.servers import meddle


@pytest.fixture
def forgetful(tmp_path, monkeypatch):
    monkeypatch.setattr(checking, "MOST_HELD", 3)
    monkeypatch.setattr(timeline, "MOST_HELD", 3)
    campaign = opened("format-1.campaign", tmp_path)
    campaign("verify")
    return campaign


def test_every_game_verifies_with_few_aggregates_held(forgetful, monkeypatch):
    sizes, take = [], checking.Check.take
    monkeypatch.setattr(
        checking.Check, "take", lambda check, entry: take(check, entry) or sizes.append(len(check.held))
    )
    verdict = forgetful("verify --deep")
    assert (verdict["seal"], verdict["rebuilt"]) == (SEAL, [])
    assert max(sizes) <= 3


@pytest.mark.parametrize(
    ("aggregate", "version"),
    [("purse:world", 7), ("purse:world", 2.5), ("purse:world", 0), ("purse:nobody", 1), ("journal", 1)],
)
def test_a_wrong_snapshot_is_found_and_mended_once(forgetful, aggregate, version):
    row = snapshot_row(aggregate, version, b'{"balance":7}')
    meddle(
        forgetful, "INSERT INTO cache_snapshots VALUES (?, ?, ?, ?)", aggregate, version, row.topic, row.state
    )
    assert forgetful("verify")["rebuilt"] == ["snapshots"]
    assert forgetful("verify --deep")["rebuilt"] == []


def test_what_is_wrongly_listed_as_closed_is_found(forgetful):
    meddle(forgetful, "DELETE FROM cache_open WHERE aggregate = 'consequence:3'")
    assert forgetful("verify")["rebuilt"] == ["index"]
