"""Where the caches and backups of a server's campaigns are kept."""

import shutil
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
    return {folders.cache_file(url, "keep.cache"), folders.data_folder(url, "keep.backups")}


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


def test_a_backup_in_any_other_folder_is_restored_by_its_path(served, tmp_path):
    served("pc add Vane --purse 3gp")
    moved = shutil.move(served("session start", "session end")["backup"], tmp_path)
    served("pay world Vane 1gp")
    assert backups_of(served.path) == []
    served(f"restore '{moved}'")
    assert served("balance")["balances"]["Vane"] == 300


def test_a_campaign_with_a_devices_name_gets_files_that_windows_can_hold(monkeypatch):
    monkeypatch.setattr("ledger.store.platforms.sys", SimpleNamespace(platform="win32"))
    assert locate("postgresql:////con").with_name("con.cache").name == "_con.cache"
