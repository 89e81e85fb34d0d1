"""Campaigns that a release stored. These files, and what is pinned about them here, never change."""

import runpy
import shutil
from pathlib import Path

import pytest

from ledger.engine.action import _ACTIONS
from ledger.engine.aggregate import _EVENTS
from ledger.registry import load_all_rules
from tests.docs.transcripts import ROOT
from tests.simulation.simulator import AREAS
from tests.support.terminal import Terminal

KEPT = Path(__file__).parent
SEAL = "364:b870f5fa6cf5942c6f4b0555374e59d9ce525434144ae97c67cd42959c500119"
BALANCES = {"Vane": 15104, "Mira": 1084, "Oto": 499, "Kitty": 1238, "Rats": 2810, "Judge": 100}


def opened(name, folder):
    return Terminal(Path(shutil.copy(KEPT / name, folder)))


@pytest.fixture
def first(tmp_path):
    return opened("format-1.campaign", tmp_path)


def test_format_1_verifies_and_replays_to_its_seal(first):
    assert first(f"verify --deep --seal {SEAL}")["seal"] == SEAL
    replayed = first("replay 1-364 --gm")
    assert replayed["matches"]
    assert len(replayed["entries"]) == 364


def test_format_1_opens_whole(first):
    assert first("balance")["balances"].items() >= BALANCES.items()
    assert first("status")["day"] == 23
    assert first("persuade show")["hand"] == ["4C", "4S", "10D"]
    assert "still secret" in first.text("log --all --gm")
    assert "still secret" not in first.text("log --all")
    for read in (read for area in AREAS.values() for read in area.READS):
        if read == "persuade show":
            first.refused(f"{read} --gm --at 343", "G7")
        else:
            first(f"{read} --gm --at 343")
    assert first("chronicle kept.html") and first("audit")


def test_format_1_can_be_played_on_and_checked_by_a_player(first):
    # Diamonds are trump, and the 10 beats the 7 that was dealt against it.
    assert first("persuade play 10D", "persuade resolve")["undefeated"] == []
    first(f"verify --deep --seal {SEAL}", "export journal kept.jsonl")
    ok, message = runpy.run_path(str(ROOT / "docs" / "verify_journal.py"))["verify"]("kept.jsonl")
    assert ok, message


def test_every_kind_of_event_and_action_is_in_a_kept_campaign(tmp_path):
    """When this fails for a new one, keep another file beside these."""
    load_all_rules()
    missing = {topic for _, topic in _EVENTS} | set(_ACTIONS)
    assert len(missing) > 150
    for file in KEPT.glob("*.campaign"):
        with opened(file.name, tmp_path).view() as view:
            for entry in view.timeline.store.entries():
                missing -= {entry.header.action, *(row.topic for row in entry.rows())}
    assert missing == set()


@pytest.mark.parametrize("name", sorted(file.name for file in KEPT.glob("*.campaign")))
def test_each_kept_campaign_replays_as_it_was_played(name, tmp_path):
    assert opened(name, tmp_path)("verify --deep")["ok"]
