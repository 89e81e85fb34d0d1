"""Nothing here connects to anything."""

import sys
from pathlib import Path

import pytest

from ledger.errors import BadInput
from ledger.store.location import locate


@pytest.mark.parametrize(
    ("typed", "shown", "password"),
    [
        ("postgresql://ana@db.example/games/Old_Keep", "postgresql://ana@db.example/games/old-keep", None),
        ("POSTGRES://ana:pw@db.example:5433/games", "postgresql://ana@db.example:5433/games", "pw"),
        ("postgresql://ana:p%40w@[::1]/games/keep/", "postgresql://ana@[::1]/games/keep", "p@w"),
        ("postgresql://ana:p@s/s:w#r?d@db.example/games", "postgresql://ana@db.example/games", "p@s/s:w#r?d"),
        ("postgresql:///games/keep?host=/run&password=pw", "postgresql:///games/keep?host=/run", "pw"),
        ("postgresql://db.example/games?user=ana@work", "postgresql://db.example/games?user=ana@work", None),
    ],
)
def test_an_address_loses_its_password_as_it_is_read(typed, shown, password):
    address = locate(typed)
    assert str(address) == repr(address) == shown
    assert address.passwords.get("password") == password


@pytest.mark.parametrize(
    "typed",
    [
        "mysql://ana:hunter2@127.0.0.1/games",
        "postgresql+psycopg://ana:hunter2@127.0.0.1/games",
        "postgresql:/ana:hunter2@127.0.0.1/games",
        "postgresql://ana:hunter2/games",
        "postgresql://ana:hunter2?x=y@127.0.0.1/games",
        "postgresql://ana:hunter2@127.0.0.1/games/keep/more",
        "postgresql://ana:hunter2@127.0.0.1/games/a;b",
        f"postgresql://ana:hunter2@127.0.0.1/games/{'a' * 55}",
    ],
)
def test_an_unreadable_address_is_not_repeated(typed):
    with pytest.raises(BadInput) as raised:
        locate(typed)
    assert "hunter2" not in f"{raised.value.message} {raised.value.hint}"


@pytest.mark.parametrize("typed", ["postgres.campaign", "C://games/keep.campaign", "games/postgresql://x"])
def test_a_file_is_not_taken_for_an_address(typed):
    assert locate(typed) == Path(typed)


@pytest.mark.parametrize(
    "command", ["{}", "status {}", "status -c {}", "backup {}", "run {}", "show {}", "pc show {}"]
)
@pytest.mark.parametrize(
    "address", ["postgresql://ana:hunter2@127.0.0.1/games", "postgresql://127.0.0.1/games?password=hunter2"]
)
def test_an_address_in_the_wrong_place_does_not_show_its_password(fragile, command, address):
    assert "hunter2" not in fragile.not_understood(command.format(address))


def test_without_the_extra_the_error_says_how_to_install_it(terminal, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert ".[postgres]" in terminal.not_understood(f"-c postgresql:///games?host={tmp_path} status")
