"""A sync tool or a person swaps the campaign's file during a save, or after a crash in one."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ledger.engine.decision import Call
from ledger.errors import Unusable
from ledger.play.sessions import StartSession
from tests.support.crashes import FILE, JOURNAL, crashed_in_commit, crashed_while_saving, saving, write_early
from tests.support.terminal import Terminal

swaps = pytest.mark.parametrize("swap", [shutil.move, shutil.copyfile], ids=["renamed", "written over"])


@pytest.fixture
def other(fragile):
    """The same campaign as another machine has it: one save further on."""
    fragile("pc add Vane")
    shutil.copy(FILE, "other")
    Terminal(Path("other"))("pay world Vane 7gp")
    return Path("other").read_bytes()


@swaps
def test_a_save_fails_and_leaves_the_new_file_alone(other, swap):
    with pytest.raises(Unusable, match="replaced or removed"), saving() as work:
        work.perform(StartSession(), Call("gm"))
        work.timeline.save()
        swap("other", FILE)
    assert FILE.read_bytes() == other and not JOURNAL.exists()


@swaps
def test_a_large_save_that_is_partly_written_does_not_succeed(other, swap):
    with pytest.raises(Unusable), saving() as work:
        write_early(work)
        swap("other", FILE)


def test_a_file_that_is_replaced_as_the_commit_runs_is_noticed(other):
    with pytest.raises(Unusable, match="replaced or removed"), saving() as work:
        work.perform(StartSession(), Call("gm"))
        work.timeline.store.connection.db.set_trace_callback(
            lambda sql: sql == "COMMIT" and shutil.move("other", FILE)
        )
    assert FILE.read_bytes() == other


def test_a_save_into_a_removed_file_fails(fragile):
    with pytest.raises(Unusable, match="replaced or removed"), saving() as work:
        work.perform(StartSession(), Call("gm"))
        FILE.unlink()


@swaps
@pytest.mark.parametrize("crash", [crashed_while_saving, crashed_in_commit])
def test_a_stale_journal_is_set_aside_and_never_played(fragile, other, swap, crash):
    crash()
    journal = JOURNAL.read_bytes()
    swap("other", FILE)
    assert fragile("verify")["entries"] == 3
    assert FILE.read_bytes() == other
    assert [path.read_bytes() for path in Path().glob("*-journal*")] == [journal]


@pytest.mark.parametrize("crash", [crashed_while_saving, crashed_in_commit])
def test_a_files_own_journal_is_played_wherever_the_two_are_copied(fragile, crash):
    before = FILE.read_bytes()
    crash()
    assert FILE.read_bytes() != before
    shutil.copy(FILE, "moved"), shutil.copy(JOURNAL, "moved-journal")
    assert Terminal(Path("moved"))("verify")["entries"] == 1
    assert Path("moved").read_bytes() == before


def test_the_journal_of_a_program_that_leaves_no_mark_is_played(fragile):
    before = FILE.read_bytes()
    with closing(sqlite3.connect(FILE, isolation_level=None)) as db:
        db.executescript("PRAGMA cache_size = 1; BEGIN; CREATE TABLE big AS SELECT zeroblob(200000)")
        shutil.copy(FILE, "moved"), shutil.copy(JOURNAL, "moved-journal")
    assert Terminal(Path("moved"))("verify")["entries"] == 1
    assert Path("moved").read_bytes() == before
