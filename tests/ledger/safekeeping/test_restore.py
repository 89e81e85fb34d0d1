import json
import os
import shutil
from pathlib import Path

import pytest

from tests.support.crashes import FILE, JOURNAL, crashed_while_saving
from tests.support.servers import meddle
from tests.support.terminal import Terminal


def evening(campaign):
    return campaign("session start", "pay world Vane 1gp", "session end")


@pytest.fixture
def played(fragile):
    """Backups of 5 and 8 entries, and a ninth that is in neither."""
    fragile("pc add Vane")
    evening(fragile), evening(fragile)
    fragile("pay world Vane 5gp")
    return fragile


def test_the_list_tells_what_each_backup_would_lose_and_changes_nothing(played):
    before = FILE.read_bytes()
    listed = played("restore")
    assert [(each["number"], each["entries"], each["lost"]) for each in listed["backups"]] == [
        (1, 5, 4),
        (2, 8, 1),
    ]
    assert listed["lost_is_exact"] and FILE.read_bytes() == before


def test_a_backup_takes_the_campaigns_place_and_what_was_there_is_kept(anywhere):
    anywhere("pc add Vane")
    sealed = evening(anywhere)["seal"]
    latest = anywhere("pay world Vane 5gp", "seal")["seal"]
    restored = anywhere("restore 1")
    assert (restored["entry"], restored["entries"], restored["lost"]) == (6, 6, 1)
    assert restored["given_up"] == [{"first": 6, "last": 6, "seal": latest}]
    assert anywhere(f"verify --deep --seal {sealed}")["seal"] == restored["seal"]
    assert json.loads(Terminal().run(["-c", restored["set_aside"], "seal", "--json"]).out)["seal"] == latest
    assert anywhere("pay world Vane 1gp", "balance")["balances"]["Vane"] == 200
    assert anywhere("restore 1")["set_aside"] != restored["set_aside"]


def test_a_dry_run_says_what_would_be_lost_and_changes_nothing(played):
    played("note one", "note two")
    before, seal = set(Path().iterdir()), played("seal")["seal"]
    assert played("restore 2 --dry-run")["lost"] == 3
    assert (set(Path().iterdir()), played("seal")["seal"]) == (before, seal)


def test_a_restore_can_be_taken_back(played):
    latest = played("seal")["seal"]
    again = played(f"restore {played('restore 1')['set_aside']}")
    assert (again["entries"], again["lost"]) == (10, 1)
    assert played(f"verify --seal {latest}", "pay world Vane 1gp", "balance")["balances"]["Vane"] == 800


def test_entries_played_after_the_two_parted_count_as_lost(played):
    played("restore 1", "note one", "note two", "note three", "note four")
    assert played("restore 2")["lost"] == 5


@pytest.mark.parametrize(
    "damage",
    [
        lambda: os.truncate(FILE, 5000),
        lambda: os.truncate(FILE, 0),
        lambda: FILE.write_bytes(bytes(4096) + FILE.read_bytes()[4096:]),
    ],
    ids=["cut", "emptied", "header wiped"],
)
def test_a_file_that_cannot_be_opened_is_set_aside_as_it_is(played, damage):
    damage()
    damaged = FILE.read_bytes()
    assert "restore" in played.not_understood("status")
    assert "or more" in played.text("restore")
    restored = played("restore 2")
    assert not restored["lost_is_exact"]
    assert Path(restored["set_aside"]).read_bytes() == damaged
    assert played("verify --deep")["entries"] == 9


def test_a_campaign_whose_file_is_gone_is_found_by_its_backups(played, terminal):
    crashed_while_saving()
    FILE.unlink()
    assert terminal("restore 2")["set_aside"] is None
    assert not JOURNAL.exists() and terminal("verify --deep")["entries"] == 9


def test_an_interrupted_save_is_rolled_back_in_the_file_that_is_set_aside(played):
    crashed_while_saving()
    assert Terminal(Path(played("restore 2")["set_aside"]))("verify")["entries"] == 9


def test_a_salvaged_file_can_be_restored(played):
    meddle(played, "DELETE FROM stored_events WHERE originator_id = 'journal' AND originator_version = 9")
    assert "campaign restore saved" in played.text("salvage saved")
    assert played("restore saved")["entries"] == played("verify")["entries"] == 9


def test_nothing_but_a_sound_backup_of_this_campaign_is_restored(played):
    Terminal(Path("other"))("init Other")
    shutil.copy("test.campaign.backups/0002-session-2.backup", "bad")
    meddle(Terminal(Path("bad")), "UPDATE stored_events SET topic = 'x' WHERE originator_id = 'purse:pc:2'")
    before = set(Path().iterdir())
    assert "another campaign" in played.not_understood("restore other")
    assert "does not verify" in played.not_understood("restore bad")
    assert "the campaign itself" in played.not_understood("restore test.campaign")
    assert "There is no backup 7" in played.not_understood("restore 7")
    assert set(Path().iterdir()) == before


@pytest.mark.parametrize("held", [".campaign", ".draft"])
def test_a_file_that_is_open_on_windows_leaves_everything_as_it_was(played, monkeypatch, held):
    replace, before = Path.replace, set(Path().iterdir())

    def unless_open(source, target):
        if source.name.endswith(held):
            raise PermissionError(32, "The file is being used by another process")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", unless_open)
    assert "open in another program" in played.not_understood("restore 1")
    assert set(Path().iterdir()) == before


def test_the_restored_file_is_no_easier_to_read_than_the_one_it_replaces(played):
    FILE.chmod(0o600)
    played("restore 1")
    assert FILE.stat().st_mode & 0o777 == 0o600
