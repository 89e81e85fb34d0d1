"""A catch-up that two processes share gives the rows that one would."""

import sys

import pytest

from ledger.history import parallel
from projections.model import projector
from tests.projections.model.test_read_model import contents
from tests.released.test_campaigns import opened


@pytest.fixture
def shared(tmp_path, monkeypatch):
    """Builds the model both ways. Gives how many entries this process put into words, and how many there are."""
    campaign = opened("format-1.campaign", tmp_path)
    campaign(
        "pc rename Vane Harker",
        "pay world Harker 5gp --happened day:3",
        "undo",
        "pc add Brief",
        "undo",
        "npc rename Smyth Smithy",
        "undo",
        "house set coins 5e",
        "pay Harker Smyth 1pp",
    )

    def build():
        alone, _ = contents(campaign, tmp_path / "alone.cache")
        here, word = [], projector.worded
        monkeypatch.setattr(parallel, "FEWEST_ENTRIES", 2)
        monkeypatch.setattr(parallel.os, "cpu_count", lambda: 2)
        monkeypatch.setattr(projector, "worded", lambda *given: here.append(1) or word(*given))
        assert contents(campaign, tmp_path / "shared.cache")[0] == alone
        return len(here), len(alone["entries"])

    return build


def test_the_other_process_words_the_later_entries_in_the_names_of_their_day(shared):
    here, entries = shared()
    assert 0 < here < entries / 2


@pytest.mark.parametrize("program", ["no such program", "false"])
def test_if_the_other_process_cannot_start_or_fails_this_one_does_it_all(shared, monkeypatch, program):
    monkeypatch.setattr(sys, "executable", program)
    here, entries = shared()
    assert here == entries
