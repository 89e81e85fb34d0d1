import json
import os
import random
from contextlib import closing
from pathlib import Path

import pytest

from ledger.money.importing import ImportRow
from ledger.store.files import open_store
from ledger.store.pages import rows_in_pages
from tests.support.crashes import JOURNAL, crashed_in_commit, crashed_while_saving
from tests.support.servers import meddle
from tests.support.terminal import Terminal

PAGE = 4096


@pytest.fixture
def played(fragile):
    """Long notes run over several pages."""
    lines = [f"note {'word ' * (n * n % 37 * 50)} number {n}\nroll d6 --deal\n" for n in range(15)]
    Path("play.txt").write_text("".join(lines))
    fragile("run play.txt")
    return fragile


def heads(campaign):
    with campaign.view() as view:
        return [entry.head for entry in view.timeline.store.entries()]


def salvaged(campaign, original):
    """How many entries were saved. They must be the original's first ones, and the original untouched."""
    before = campaign.path.read_bytes()
    result = campaign.run("salvage saved --json")
    assert campaign.path.read_bytes() == before
    if result.code:
        assert not Path("saved").exists()
        return 0
    count = json.loads(result.out)["entries"]
    assert Terminal(Path("saved"))("verify --deep")["seal"] == original[count - 1].seal
    Path("saved").unlink()
    return count


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM stored_events WHERE originator_id = 'journal' AND originator_version = 4",
        "DELETE FROM stored_events WHERE originator_id = 'chain' AND originator_version = 4",
        "UPDATE stored_events SET topic = 'x' WHERE originator_id = 'purse:pc:2' AND originator_version = 2",
    ],
)
def test_salvage_saves_what_verify_finds_good_and_play_goes_on(anywhere, damage):
    anywhere("pc add Vane", *["pay world Vane 1gp"] * 4)
    third = heads(anywhere)[2]
    meddle(anywhere, damage)
    assert json.loads(anywhere.run("verify --json").out)["entries"] == 3
    report = anywhere("salvage saved")
    assert (report["entries"], report["lost"], report["seal"]) == (3, 3, third.seal)
    assert "Entries 4 to 6 were not saved." in anywhere.text("salvage again")
    saved = Terminal(Path("saved"))
    # Entry 4 changes the seeds.
    assert saved("pay Vane world 1gp")["entry"] == 5
    assert saved("verify --deep")["rebuilt"] == []


def test_a_sound_campaign_is_saved_whole(played):
    report = played("salvage saved")
    assert (report["entries"], report["lost"], report["problem"]) == (32, 0, None)


@pytest.mark.parametrize("page_size", [512, PAGE, 65536])
def test_the_pages_give_the_rows_that_sqlite_gives(played, page_size):
    with closing(open_store(played.path)) as store:
        store.connection.query(f"PRAGMA page_size = {page_size}")
        store.connection.query("VACUUM")
    assert sorted(rows_in_pages(played.path)) == meddle(
        played, "SELECT rowid, * FROM stored_events ORDER BY rowid"
    )


@pytest.mark.parametrize("page", [1, 2, 3], ids=["header and schema", "root of the journal", "its key"])
def test_nothing_is_lost_with_a_page_that_holds_no_entry(played, page):
    original = heads(played)
    with played.path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))
    assert "salvage" in played.not_understood("verify")
    assert salvaged(played, original) == 32


def test_a_cut_file_gives_up_every_entry_that_was_written_before_the_cut(fragile):
    sizes = {}
    for number in range(2, 30):
        fragile(f"note {'word ' * 400}")
        sizes[number] = fragile.path.stat().st_size
    original = heads(fragile)
    for number in (25, 17, 9):
        os.truncate(fragile.path, sizes[number] + 100)
        assert number <= salvaged(fragile, original) <= number + 2


@pytest.mark.parametrize("crash", [crashed_while_saving, crashed_in_commit])
def test_nothing_is_kept_of_an_unfinished_save_whose_journal_was_left_behind(played, crash):
    original = heads(played)
    crash()
    JOURNAL.unlink()
    assert salvaged(played, original) == 32
    report = played("salvage again")
    assert report["lost"] > 0 and "after 32 are part of a save that is not all there" in report["problem"]


def test_half_an_import_is_not_kept_in_a_file_whose_saves_have_no_marks(fragile, monkeypatch):
    fragile("pc add Vane")
    meddle(fragile, "CREATE TABLE plain AS SELECT * FROM stored_events ORDER BY rowid")
    meddle(fragile, "DELETE FROM stored_events")
    meddle(fragile, "INSERT INTO stored_events SELECT * FROM plain ORDER BY rowid")
    meddle(fragile, "DROP TABLE plain")
    meddle(fragile, "VACUUM")
    original = heads(fragile)
    crashed_while_saving([ImportRow((("world", "pc:2", 1),), "loot.csv", row) for row in range(300)])
    JOURNAL.unlink()
    assert salvaged(fragile, original) == 2


def test_a_long_save_is_kept_if_only_pages_after_its_entries_are_cut(played):
    original = heads(played)
    meddle(played, "CREATE TABLE padding AS SELECT zeroblob(20000)")
    os.truncate(played.path, played.path.stat().st_size - PAGE)
    assert salvaged(played, original) == 32


def test_with_no_good_entry_nothing_is_written(fragile):
    os.truncate(fragile.path, PAGE)
    assert "Nothing in" in fragile.not_understood("salvage saved")
    assert not Path("saved").exists()


def test_a_newer_format_is_not_taken_for_damage(fragile):
    meddle(fragile, "PRAGMA user_version = 99")
    assert "upgrade" in fragile.not_understood("salvage saved")


def test_random_damage_never_crashes_a_command_or_gets_into_what_is_saved(played, long):
    original, whole = heads(played), played.path.read_bytes()
    counts = set()
    for seed in range(1000 if long else 8):
        rng, data = random.Random(seed), bytearray(whole)
        for _ in range(rng.choice([1, 3, 10])):
            # The start of a page is its structure.
            at = rng.randrange(0, len(data), PAGE) + rng.randrange(rng.choice([16, PAGE]))
            length = rng.choice([1, 1, 8, 512])
            data[at : at + length] = rng.randbytes(length)
        played.path.write_bytes(data[: len(whole)])
        counts.add(count := salvaged(played, original))
        verdict = json.loads(played.run("verify --json").out)
        assert count >= verdict.get("entries", 0), seed
        played.path.write_bytes(data[: len(whole)])
        for command in ("status", "log", "roll d6"):
            assert played.run(command).code in (0, 2), seed
    assert len(counts) > 3


@pytest.mark.parametrize("command", ["verify", "status", "roll d6", "backup out"])
def test_a_schema_that_is_not_utf8_is_reported_as_corrupt(played, command):
    whole = played.path.read_bytes()
    assert b"TABLE cache_open" in whole
    played.path.write_bytes(whole.replace(b"TABLE cache_open", b"\xf4ABLE cache_open"))
    assert "truncated or corrupt" in played.not_understood(command)
