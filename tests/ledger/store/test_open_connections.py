"""A connection that stays open for hours."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest

from ledger.errors import Unusable
from ledger.store.files import open_store
from ledger.store.location import locate

FILE = Path("test.campaign")


@pytest.fixture
def store(fragile):
    shutil.copy(FILE, "earlier")
    fragile("pc add Vane")
    with closing(open_store(FILE)) as opened:
        yield opened


@pytest.fixture
def remote(served):
    with closing(open_store(locate(served.database.address("test")))) as opened:
        yield opened


def save(store):
    with store.connection.transaction(commit=True):
        store.index.reset()


def test_its_own_reads_and_saves_leave_a_file_current(store):
    store.head()
    assert store.connection.is_current()
    save(store)
    assert store.connection.is_current()


@pytest.mark.parametrize(
    "change",
    [FILE.unlink, lambda: Path("earlier").replace(FILE), lambda: shutil.copyfile("earlier", FILE)],
    ids=["removed", "replaced", "overwritten"],
)
def test_a_file_that_was_swapped_is_never_current_again(store, change):
    change()
    assert not store.connection.is_current()
    with suppress(Unusable):
        store.head()
    assert not store.connection.is_current()


def test_threads_may_take_turns(store):
    with ThreadPoolExecutor(1) as pool:
        pool.submit(save, store).result()
        assert pool.submit(store.head).result() == store.head()


def test_an_idle_connection_holds_no_lock_on_its_file(store):
    with store.connection.transaction(commit=False) as cursor:
        cursor.execute("SELECT * FROM stored_events").fetchone()
    next(store.entries())
    with closing(sqlite3.connect(FILE, timeout=0)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert other.in_transaction


def test_an_idle_connection_holds_nothing_on_its_server(remote, served):
    save(remote)
    next(remote.entries())
    assert remote.connection.probe("SELECT * FROM missing") is None
    assert remote.connection.is_current()
    pid = remote.connection.db.info.backend_pid
    with closing(open_store(remote.connection.address)) as other:
        assert other.connection.query("SELECT state FROM pg_stat_activity WHERE pid = ?", pid) == [("idle",)]
        assert other.connection.query("SELECT * FROM pg_locks WHERE pid = ?", pid) == []


def test_a_campaign_made_again_on_its_server_is_not_current(remote, served):
    served("pc add Vane")
    assert remote.connection.is_current()
    served.database.empty()
    assert not remote.connection.is_current()
    served("init Test")
    assert not remote.connection.is_current()


def test_a_lost_connection_is_not_current(remote):
    with closing(open_store(remote.connection.address)) as other:
        other.connection.query("SELECT pg_terminate_backend(?, 5000)", remote.connection.db.info.backend_pid)
    assert not remote.connection.is_current()
