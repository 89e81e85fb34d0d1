"""The read model's file, which is only a cache: it catches up, and is rebuilt whenever it is in doubt."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ledger import __version__
from ledger.history.parallel import worth_sharing
from ledger.journal.entry import NO_HASH, Entry, Progress
from ledger.store.connection import LOCK_SECONDS
from ledger.store.location import Location
from ledger.store.store import Store
from ledger.world.wording import REDACT, Wordings
from projections.model.details import DetailProjector
from projections.model.projector import Projector
from projections.model.words import indexed

# Tables and wording can change with any release. Raise the number when the tables change.
EDITION = f"{__version__}/6"
# Each part follows the journal by itself. Only the first is kept up by every read.
ENTRIES, DETAILS, SEARCH = PARTS = ("entries", "details", "search")
# The full-text index of `entries.search`. It keeps no second copy of the text.
SEARCH_TABLE = "VIRTUAL TABLE IF NOT EXISTS words USING fts5(search, content='', tokenize='ascii')"
IN_DOUBT = (sqlite3.Error, LookupError, TypeError, ValueError)


def cache_path(campaign: Location) -> Path:
    return campaign.with_name(campaign.name + ".cache")


class ReadModel:
    """With no path, or one that cannot be written, it is kept in memory."""

    def __init__(
        self, store: Store, path: Path | None, progress: Progress = lambda entries, _: entries
    ) -> None:
        self.store = store
        self.path = None if store.connection.read_only else path
        self.progress = progress
        # Every part catches up to this entry, whatever is saved meanwhile.
        self.head = store.head()
        self.parts = [ENTRIES]
        # Whether it was built from nothing since it was opened.
        self.is_new = False
        self.db = sqlite3.connect(":memory:")
        try:
            self._connect()
            self._catch_up(ENTRIES)
        except IN_DOUBT:
            self.rebuild()

    def close(self) -> None:
        self.db.close()

    def include(self, part: str) -> "ReadModel":
        """Bring DETAILS or SEARCH up to date too."""
        if part not in self.parts:
            self.parts.append(part)
            try:
                self._catch_up(part)
            except IN_DOUBT:
                self.rebuild()
        return self

    def query(self, sql: str, *parameters: object) -> list[Any]:
        """The model may be ahead of a reader's view, so a query sets its own last entry."""
        try:
            return self.db.execute(sql, parameters).fetchall()
        except sqlite3.DatabaseError:
            self.rebuild()
            return self.db.execute(sql, parameters).fetchall()

    def rebuild(self) -> None:
        """Start from nothing, in memory if the file cannot be written."""
        try:
            self._start_afresh()
        except (sqlite3.Error, OSError):
            self.path = None
            self._start_afresh()
        self.is_new = True

    def check(self) -> bool:
        """Rebuild, and say whether the rows were right before."""
        for (part,) in self.query("SELECT part FROM progress WHERE entry > 0"):
            if part in PARTS:
                self.include(part)
        before = None
        with suppress(sqlite3.Error):
            before = self._fingerprint()
        self.rebuild()
        return before == self._fingerprint()

    def _fingerprint(self) -> int:
        listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'words*'"
        tables = [row[0] for row in self.db.execute(listing)]
        if SEARCH in self.parts:
            # The index's own pages depend on how it grew. The words that it holds do not.
            self.db.execute(
                "CREATE VIRTUAL TABLE IF NOT EXISTS temp.held USING fts5vocab(main, words, instance)"
            )
            tables.append("held")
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
        self.db.execute("PRAGMA cache_size = -32000")
        self.db.execute("PRAGMA trusted_schema = OFF")

    def _start_afresh(self) -> None:
        # Only a rebuild needs sqlite-utils, which is slow to import.
        from projections.model.schema import create_tables

        self.db.close()
        if self.path:
            self.path.unlink(missing_ok=True)
        self._connect()
        create_tables(self.db)
        start = [(part, EDITION, 0, NO_HASH) for part in PARTS]
        self.db.executemany("INSERT OR IGNORE INTO progress VALUES (?, ?, ?, ?)", start)
        for part in self.parts:
            self._catch_up(part)

    def _seen(self, part: str) -> int:
        number, known = self.db.execute(
            "SELECT entry, hash FROM progress WHERE part = ? AND edition = ?", [part, EDITION]
        ).fetchall()[0]
        if (number, known) != self.head and self.store.head(number) != (number, known):
            raise LookupError("It follows another history.")
        return int(number)

    def _catch_up(self, part: str) -> None:
        head = self.head
        if self._seen(part) >= head.number:
            return
        with self.db:
            self.db.execute("BEGIN IMMEDIATE")
            # Another command may have caught up while this one waited.
            if (seen := self._seen(part)) < head.number:
                self._project(part, seen + 1, head.number)
                self.db.execute("UPDATE progress SET entry = ?, hash = ? WHERE part = ?", (*head, part))

    def _project(self, part: str, first: int, last: int) -> None:
        if part == SEARCH:
            self.db.execute(f"CREATE {SEARCH_TABLE}")
            self.db.create_function("cut_up", 1, indexed, deterministic=True)
            sql = "INSERT INTO words (rowid, search) SELECT entry, cut_up(search) FROM entries WHERE entry BETWEEN ? AND ?"
            self.db.execute(sql, (first, last))
        elif part == DETAILS:
            self._project_details(first, last)
        else:
            self._project_entries(first, last)

    def _project_entries(self, first: int, last: int) -> None:
        seen = first - 1
        projector = Projector(self.db, Wordings.in_store(self.store))
        if worth_sharing(self.store, last - first + 1):
            # Only a long catch-up needs it.
            from projections.model.sharing import project_shared

            first = project_shared(self.store, projector, first, last, self.progress) + 1
        for entry in self._entries(first, last):
            projector.take(entry)
        projector.batches.flush()
        redaction = "SELECT 1 FROM entries WHERE action = ? AND entry > ?"
        if seen and self.db.execute(redaction, (REDACT, seen)).fetchall():
            raise LookupError("Only a new file is free of the words that have been redacted since.")

    def _project_details(self, first: int, last: int) -> None:
        projector = DetailProjector(self.db, Wordings.in_store(self.store))
        for entry in self._entries(first, last):
            projector.take(entry)
        projector.batches.flush()

    def _entries(self, first: int, last: int) -> Iterable[Entry]:
        return self.progress(self.store.entries(first, last), last - first + 1) if first <= last else ()
