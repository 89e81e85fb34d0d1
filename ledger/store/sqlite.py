"""One SQLite connection, shaped as the datastore that eventsourcing's recorders expect.

The library's own datastore switches a file to WAL, after which a copy of the file alone can lack entries,
and it cannot run inside an outer transaction. This one keeps the rollback journal and nests.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, cast

from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteApplicationRecorder, SQLiteDatastore

from ledger.errors import Damaged, Unusable
from ledger.store.connection import LOCK_SECONDS, Connection

_DISK_TROUBLE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)


class Unreadable(Unusable):
    """SQLite cannot make sense of the file, though some of its pages may be whole."""

    def __init__(self, name: str, trouble: str = "truncated or corrupt") -> None:
        super().__init__(
            f"{name} is {trouble}.",
            "If it was a campaign, keep it: `campaign salvage NEW` saves the entries that are still good.",
        )


class _Stamp(NamedTuple):
    """Which file has a name, and when it last changed."""

    identity: tuple[int, int]
    size: int
    times: tuple[int, int]


def _stamp_of(path: Path | None) -> _Stamp | None:
    # The file is not opened, since closing it again would release SQLite's locks on it.
    try:
        stat = path.stat() if path else None
    except OSError:
        return None
    return stat and _Stamp((stat.st_dev, stat.st_ino), stat.st_size, (stat.st_mtime_ns, stat.st_ctime_ns))


class SQLiteConnection(Connection, SQLiteDatastore):
    POSITION = "rowid"

    def __init__(self, path: Path | None, *, name: str, read_only: bool = False) -> None:
        self.name = name
        self.path = path
        self.read_only = read_only
        self.originator_id_type = "text"
        address = f"{path.resolve().as_uri()}?mode={'ro' if read_only else 'rw'}" if path else ":memory:"
        self._full_path = path and path.absolute()
        # The file as this connection left it. It is out of date for good once anyone else has changed the file.
        self._stamp = _stamp_of(self._full_path)
        with self._explained():
            self.db = sqlite3.connect(
                address, uri=True, isolation_level=None, timeout=LOCK_SECONDS, check_same_thread=False
            )
            self.db.execute("PRAGMA trusted_schema = OFF")

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[Any]:
        # A cursor with rows left to give would keep its lock.
        with self._explained(), closing(self._cursor()) as cursor:
            if self.db.in_transaction:
                yield cursor
                return
            if commit and not self.read_only:
                # Deleting the journal is the commit. Unless the folder is synced too, a power cut can undo it.
                self.db.execute("PRAGMA synchronous = EXTRA")
                self.db.execute("BEGIN IMMEDIATE")
            else:
                self.db.execute("BEGIN")
            was_current, changes = self.is_current(), self.db.total_changes
            try:
                yield cursor
                self._commit()
            except BaseException:
                with suppress(sqlite3.Error):
                    self.db.rollback()
                raise
            finally:
                if was_current and not self.read_only and (commit or self.db.total_changes != changes):
                    self._restamp()

    def is_current(self) -> bool:
        return _stamp_of(self._full_path) == self._stamp

    def query(self, sql: str, *parameters: object) -> list[Any]:
        try:
            return self.db.execute(sql, parameters).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise self._explain(error) from error

    def probe(self, sql: str, *parameters: object) -> list[Any] | None:
        try:
            return self.query(sql, *parameters)
        except Damaged:
            return None

    def make_cache(self, table: str, columns: str, *, indexed: str | None = None) -> None:
        schema = "temp" if self.read_only else "main"
        self.query(f"DROP TABLE IF EXISTS {schema}.{table}")
        self.query(f"CREATE TABLE {schema}.{table} ({columns}) WITHOUT ROWID")
        if indexed:
            self.query(f"CREATE INDEX {schema}.{table}_by_{indexed} ON {table} ({indexed})")

    def journal(self) -> SQLiteApplicationRecorder:
        return SQLiteApplicationRecorder(self)

    def recorder(self, table: str) -> SQLiteAggregateRecorder:
        return SQLiteAggregateRecorder(self, table)

    def fill_from(self, source: "SQLiteConnection") -> None:
        """Become a copy of another file, page for page, as it stands between two of its writers."""
        with source.transaction(commit=False):
            # SQLite's backup would wait for a writer for ever. A read takes the lock, or gives up in time.
            source.query("PRAGMA user_version")
            with self._explained():
                source.db.backup(self.db)
        # Hashes cover the rows, but not the keys and trees through which SQLite finds them.
        with suppress(Unreadable):
            if self.query("PRAGMA integrity_check(1)")[0][0] == "ok":
                return
        raise Unreadable(source.name)

    def why_read_only(self) -> tuple[str, str]:
        return (
            f"{self.name} or its folder is read-only, so nothing was changed.",
            "Make it writable, or work on a copy.",
        )

    def close(self) -> None:
        if hasattr(self, "db"):
            self.db.close()

    def _restamp(self) -> None:
        now = _stamp_of(self._full_path)
        if now and self._stamp and now.identity == self._stamp.identity:
            self._stamp = now

    def _cursor(self) -> sqlite3.Cursor:
        """The library's recorders read columns by name."""
        cursor = self.db.cursor()
        cursor.row_factory = cast(Any, sqlite3.Row)
        return cursor

    def _commit(self) -> None:
        try:
            self.db.execute("COMMIT")
        except sqlite3.Error as error:
            # Only that last sync failed. The change is in the file, so it must not be reported as lost.
            if error.sqlite_errorcode != sqlite3.SQLITE_IOERR_DIR_FSYNC:
                raise

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise self._explain(error) from error

    def _explain(self, error: Exception) -> Unusable:
        exact = getattr(error, "sqlite_errorcode", 0)
        code = exact & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return Unusable(f"{self.name} is in use by another command.", "Try again when that has finished.")
        if code == sqlite3.SQLITE_NOTADB:
            return Unreadable(self.name, "not a campaign file")
        # A garbled schema is quoted in SQLite's message, which Python then fails to decode.
        if code == sqlite3.SQLITE_CORRUPT or isinstance(error, UnicodeDecodeError):
            return Unreadable(self.name)
        if exact == sqlite3.SQLITE_READONLY_ROLLBACK:
            return Unusable(
                f"A command was interrupted while writing {self.name}, which is now read-only.",
                "Copy it and its -journal file to a writable folder. The next command there tidies up.",
            )
        if code in _DISK_TROUBLE:
            return Unusable(f"{self.name} could not be used: {error}. Nothing was changed.")
        if str(error).startswith("Could not decode"):
            # The rest of this message is the stored text, which could be part of a secret.
            return Damaged(f"{self.name} is damaged: some of its text is not UTF-8.")
        return Damaged(f"{self.name} is damaged: {error}.")
