"""What front doors keep in the user's data folder, and never in the campaign: links, bindings and keys."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from platformdirs import user_data_path


def kept_folder(door: str) -> Path:
    return user_data_path("campaign-ledger", appauthor=False) / door


def private(file: Path) -> Path:
    """The file, which is made for its owner alone if it is not there."""
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(0o600)
    return file


@contextmanager
def kept_database(file: Path, tables: str) -> Iterator[sqlite3.Connection]:
    """One transaction. `tables` makes any that it lacks."""
    with closing(sqlite3.connect(private(file))) as database, database:
        database.executescript(tables)
        yield database
