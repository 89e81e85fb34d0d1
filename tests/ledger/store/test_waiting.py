import sqlite3
from contextlib import ExitStack, closing

import pytest

from commands.cli import main
from ledger.store import postgres, sqlite
from ledger.store.files import open_store


@pytest.fixture
def lock(monkeypatch):
    """Whatever is entered here is held until the command says that it is waiting."""
    say = main._say_waiting
    with ExitStack() as held:
        monkeypatch.setattr(main, "_say_waiting", lambda name: (say(name), held.close()))
        for module in (sqlite, postgres):
            monkeypatch.setattr(module, "QUIET_MILLISECONDS", 10)
        yield held


def test_a_change_that_waits_for_another_says_so_and_is_then_saved(anywhere, lock):
    store = lock.enter_context(closing(open_store(anywhere.path)))
    lock.enter_context(store.connection.transaction(commit=True))
    result = anywhere.run("day next")
    assert result.err == f"Waiting for {anywhere.path}, which another command is using.\n"
    assert anywhere("status")["day"] == 2


@pytest.mark.parametrize(
    ("held", "command"), [("BEGIN; SELECT * FROM stored_events", "day next"), ("BEGIN EXCLUSIVE", "status")]
)
def test_a_wait_for_another_programs_lock_on_the_file_is_told_too(fragile, lock, held, command):
    lock.enter_context(closing(sqlite3.connect(fragile.path, isolation_level=None))).executescript(held)
    result = fragile.run(command)
    assert (result.code, result.err.count("Waiting for")) == (0, 1)
