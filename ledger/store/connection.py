"""One SQLite connection, shaped as the datastore that eventsourcing's recorders expect.

The library's own datastore switches a file to WAL, after which a copy of the file alone can lack entries,
and it cannot run inside an outer transaction. This one keeps the rollback journal and nests.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from eventsourcing.sqlite import SQLiteDatastore

from ledger.errors import Damaged, Unusable

LOCK_SECONDS = 60


def writable(path: Path) -> bool:
    # The mode bits count too, so that a file marked read-only is left alone even by root.
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & 0o222)


class Connection(SQLiteDatastore):
    def __init__(self, path: Path | None, *, name: str, read_only: bool = False) -> None:
        self.name = name
        self.read_only = read_only
        self.originator_id_type = "text"
        address = f"{path.resolve().as_uri()}?mode={'ro' if read_only else 'rw'}" if path else ":memory:"
        with self._explained():
            self.db = sqlite3.connect(address, uri=True, isolation_level=None, timeout=LOCK_SECONDS)
            self.db.row_factory = sqlite3.Row
            self.db.execute("PRAGMA trusted_schema = OFF")

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[Any]:
        """Join the transaction in progress, or begin one. A writer takes the lock before it reads."""
        with self._explained():
            if self.db.in_transaction:
                yield self.db.cursor()
                return
            self.db.execute("BEGIN IMMEDIATE" if commit and not self.read_only else "BEGIN")
            try:
                yield self.db.cursor()
                self.db.execute("COMMIT")
            except BaseException:
                with suppress(sqlite3.Error):
                    self.db.rollback()
                raise

    def query(self, sql: str, *parameters: object) -> list[Any]:
        try:
            return self.db.execute(sql, parameters).fetchall()
        except sqlite3.Error as error:
            raise self._explain(error) from error

    def close(self) -> None:
        if hasattr(self, "db"):
            self.db.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise self._explain(error) from error

    def _explain(self, error: sqlite3.Error) -> Unusable:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return Unusable(f"{self.name} is in use by another command.", "Try again when that has finished.")
        if code == sqlite3.SQLITE_NOTADB:
            return Unusable(f"{self.name} is not a campaign file.")
        if code == sqlite3.SQLITE_CORRUPT:
            return Unusable(f"{self.name} is truncated or corrupt.", "Keep this file, and restore a copy.")
        if code in (
            sqlite3.SQLITE_FULL,
            sqlite3.SQLITE_IOERR,
            sqlite3.SQLITE_READONLY,
            sqlite3.SQLITE_CANTOPEN,
        ):
            return Unusable(f"{self.name} could not be used: {error}. Nothing was changed.")
        return Damaged(f"{self.name} is damaged: {error}.")
