"""What Windows and macOS do otherwise, injected here."""

import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest

from ledger.store.files import open_store
from ledger.store.platforms import sqlite_uri


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr("ledger.store.platforms.sys", SimpleNamespace(platform="win32"))


def test_a_special_folders_read_only_mark_is_not_believed(fragile, windows, monkeypatch):
    stat = Path.stat

    def marked(path, **options):
        real = stat(path, **options)
        return SimpleNamespace(st_mode=real.st_mode & ~0o222) if real.st_mode & 0o040000 else real

    monkeypatch.setattr(Path, "stat", marked)
    assert fragile("pc add Vane", "backup kept")["entries"] == 2


def test_a_files_read_only_mark_is_believed(fragile, windows):
    fragile.path.chmod(0o444)
    assert "read-only" in fragile.not_understood("pc add Vane")


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\nas\games\a #1?.campaign", "file:////nas/games/a%20%231%3F.campaign?mode=rw"),
        (r"C:\Users\Ana\100%.campaign", "file:///C:/Users/Ana/100%25.campaign?mode=rw"),
    ],
)
def test_a_windows_path_makes_a_uri_with_no_host(path, uri):
    assert sqlite_uri(PureWindowsPath(path), "mode=rw") == uri


def test_sqlite_opens_a_network_path(fragile):
    # Here //tmp/x is the same as /tmp/x.
    network_path = PureWindowsPath(f"/{fragile.path}")
    with closing(sqlite3.connect(sqlite_uri(network_path, "mode=ro"), uri=True)) as db:
        assert db.execute("SELECT count(*) > 0 FROM stored_events").fetchone() == (1,)


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("20:15.backup", "':'"),
        ("why?", "'?'"),
        ("kept.", "end with a dot"),
        ("nul", "NUL"),
        ("Con.backup", "CON"),
    ],
)
def test_a_name_that_windows_forbids_is_refused_there(fragile, windows, name, why):
    assert why in fragile.not_understood(f"backup {name}")
    assert not Path(name).exists()


def test_an_export_is_held_to_the_same_names(fragile, windows):
    assert "cannot hold ':'" in fragile.not_understood("export journal 20:15.jsonl")


def test_those_names_will_do_elsewhere(fragile):
    assert fragile("backup 20:15.backup")["entries"] == 1


def test_a_backup_that_is_open_elsewhere_is_left_as_it_is(fragile, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    fragile("backup kept", "pc add Vane")
    before = Path("kept").read_bytes()
    monkeypatch.setattr(Path, "replace", refuse)
    assert "kept is open in another program" in fragile.not_understood("backup kept --replace")
    assert Path("kept").read_bytes() == before and not list(Path().glob(".*"))


def test_a_sync_is_asked_to_reach_the_disk_itself(fragile):
    with closing(open_store(fragile.path)) as store, store.connection.transaction(commit=True):
        assert store.connection.query("PRAGMA fullfsync") == [(1,)]
        assert store.connection.query("PRAGMA synchronous") == [(3,)]
