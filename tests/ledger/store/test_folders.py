"""Where the caches and backups of a server's campaigns are kept."""

import os
import shutil
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace

import pytest

from ledger.safekeeping.rotation import backups_of
from ledger.store.location import locate

folders = pytest.importorskip("ledger.store.folders")


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in ("PGHOST", "PGHOSTADDR", "PGPORT", "PGDATABASE", "PGUSER", "PGSERVICE"):
        monkeypatch.delenv(name, raising=False)


def places(address):
    url = locate(address).url
    return {folders.cache_file(url, "keep.cache"), folders.data_folders(url, "keep.backups")[0]}


def old_folder(variable, address):
    digest = sha256(address.url.encode()).hexdigest()[:16]
    return Path(os.environ[variable], "campaign-ledger", digest)


@pytest.mark.parametrize("variable", ["PGHOST", "PGPORT", "PGDATABASE", "PGUSER"])
def test_databases_that_only_the_environment_tells_apart_share_nothing(monkeypatch, variable):
    monkeypatch.setenv(variable, "1")
    first = places("postgresql:////keep")
    monkeypatch.setenv(variable, "2")
    assert not first & places("postgresql:////keep")


def test_one_database_has_one_place_however_it_is_named(monkeypatch):
    written_out = places("postgresql://ana@localhost:5432/games/keep?sslmode=require")
    monkeypatch.setenv("PGHOST", "localhost")
    monkeypatch.setenv("PGDATABASE", "games")
    assert places("postgresql:////keep") == written_out


def test_an_earlier_releases_cache_is_used_unless_databases_may_have_shared_it(monkeypatch):
    address = locate("postgresql:////keep")
    old = old_folder("XDG_CACHE_HOME", address) / "keep.cache"
    old.parent.mkdir(parents=True), old.touch()
    assert address.with_name("keep.cache") == old
    monkeypatch.setenv("PGDATABASE", "games")
    assert address.with_name("keep.cache") != old


def test_an_earlier_releases_backups_are_found_and_never_deleted(served, monkeypatch):
    monkeypatch.setenv("CAMPAIGN_BACKUPS", "1")
    first = Path(served("session start", "session end")["backup"])
    old = shutil.move(first.parent, old_folder("XDG_DATA_HOME", served.path) / "test.backups") / first.name
    served("session start", "session end")
    third = Path(served("session start", "session end")["backup"])
    assert [backup.path for backup in backups_of(served.path)] == [old, third]


def test_a_campaign_with_a_devices_name_gets_files_that_windows_can_hold(monkeypatch):
    monkeypatch.setattr("ledger.store.platforms.sys", SimpleNamespace(platform="win32"))
    assert locate("postgresql:////con").with_name("con.cache").name == "_con.cache"
