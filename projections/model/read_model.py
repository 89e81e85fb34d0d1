"""The read model's file, which is only a cache: it catches up, and is rebuilt whenever it is in doubt."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any

from ledger import __version__
from ledger.journal.entry import Progress
from ledger.store.connection import LOCK_SECONDS
from ledger.store.store import Store

# Tables and wording can change with any release.
EDITION = __version__


def cache_path(campaign: Path) -> Path:
    return campaign.with_name(campaign.name + ".cache")


class ReadModel:
    """With no path, or one that cannot be written, it is kept in memory."""

    def __init__(
        self, store: Store, path: Path | None, progress: Progress = lambda entries, _: entries
    ) -> None:
        self.store = store
        self.path = None if store.connection.read_only else path
        self.progress = progress
        self.db = sqlite3.connect(":memory:")
        try:
            self._connect()
            self._catch_up()
        except (sqlite3.Error, LookupError, TypeError):
            self.rebuild()

    def close(self) -> None:
        self.db.close()

    def query(self, sql: str, *parameters: object) -> list[Any]:
        try:
            return self.db.execute(sql, parameters).fetchall()
        except sqlite3.DatabaseError:
            self.rebuild()
            return self.db.execute(sql, parameters).fetchall()

    def rebuild(self) -> None:
        try:
            self._start_afresh()
        except (sqlite3.Error, OSError):
            self.path = None
            self._start_afresh()

    def check(self) -> bool:
        """Rebuild, and say whether the rows were right before."""
        before = None
        with suppress(sqlite3.Error):
            before = self._fingerprint()
        self.rebuild()
        return before == self._fingerprint()

    def _fingerprint(self) -> int:
        tables = [row[0] for row in self.db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return sum(
            hash(repr((table, *row)))
            for table in tables
            for row in self.db.execute(f'SELECT * FROM "{table}"')
        )

    def _connect(self) -> None:
        self.db.close()
        self.db = sqlite3.connect(self.path or ":memory:", isolation_level=None, timeout=LOCK_SECONDS)
        self.db.row_factory = sqlite3.Row
        # A cache need not survive a power cut, so it need not wait for the disk.
        self.db.execute("PRAGMA synchronous = OFF")

    def _start_afresh(self) -> None:
        from projections.model.schema import create_tables

        self.db.close()
        if self.path:
            self.path.unlink(missing_ok=True)
        self._connect()
        create_tables(self.db)
        self.db.execute("INSERT OR IGNORE INTO progress VALUES (?, 0, ?)", (EDITION, self.store.head(0).hash))
        self._catch_up()

    def _seen(self) -> int:
        number, known = self.db.execute(
            "SELECT entry, hash FROM progress WHERE edition = ?", [EDITION]
        ).fetchall()[0]
        if self.store.head(number) != (number, known):
            raise LookupError("It follows another history.")
        return int(number)

    def _catch_up(self) -> None:
        head = self.store.head()
        if self._seen() == head.number:
            return
        from projections.model.projector import Projector

        with self.db:
            self.db.execute("BEGIN IMMEDIATE")
            # Another command may have caught up while this one waited.
            if (seen := self._seen()) < head.number:
                projector = Projector(self.db)
                for entry in self.progress(self.store.entries(seen + 1, head.number), head.number - seen):
                    projector.take(entry)
                self.db.execute("UPDATE progress SET entry = ?, hash = ?", head)
