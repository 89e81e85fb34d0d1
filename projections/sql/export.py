"""The documented tables as a file of their own, for Datasette or any other SQLite client."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlite_utils import Database

from ledger.errors import BadInput
from projections.reports.scope import Scope
from projections.sql.tables import create_tables, fill, published


def write_database(scope: Scope, path: Path) -> dict[str, int]:
    """Returns how many rows each table has."""
    # SQLite does not say why it cannot open a file, and the system does.
    path.touch()
    try:
        with closing(Database(path, execute_plugins=False)) as database:
            create_tables(database)
            fill(database, scope, list(published()))
            for name in ("entries", "steps"):
                database.table(name).enable_fts(["text"])
            return {name: database.table(name).count for name in published()}
    except sqlite3.OperationalError as error:
        raise BadInput(f"The file could not be written: {error}.") from None
