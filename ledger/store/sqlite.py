"""One SQLite connection. It keeps the rollback journal, so that the file alone is the whole campaign."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from ledger.errors import Damaged, Remedy, Unusable
from ledger.registry import RULES
from ledger.store.connection import LOCK_SECONDS, Connection
from ledger.store.platforms import sqlite_uri
from ledger.store.rollback import read_journal, set_aside_stale_journal
from ledger.store.waiting import QUIET_MILLISECONDS, anyone_listens, tell_of_wait

if TYPE_CHECKING:
    from eventsourcing.persistence import ApplicationRecorder

    from ledger.adapter.sqlite import Datastore

# A gap in the positions before a save's last row tells salvage where the save ends.
_MARK_END_OF_SAVE = "UPDATE stored_events SET rowid = rowid + 1 WHERE rowid = ?"
_PAGES_A_STEP = 2000
_MOST_SETBACKS = 3
_DISK_TROUBLE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)


class Unreadable(Unusable):
    """SQLite cannot make sense of the file, though some of its pages may be whole."""

    def __init__(self, name: str, trouble: str = "truncated or corrupt") -> None:
        super().__init__(f"{name} is {trouble}.", Remedy("file.salvage_if_campaign"))


class _Stamp(NamedTuple):
    """Which file has a name, and when it last changed."""

    identity: tuple[int, int]
    contents: tuple[int, int]
    # This moves with a change of owner or mode too.
    changed: int


def _stamp_of(path: Path | None) -> _Stamp | None:
    # The file is not opened, since closing it again would release SQLite's locks on it.
    try:
        stat = path.stat() if path else None
    except OSError:
        return None
    return stat and _Stamp((stat.st_dev, stat.st_ino), (stat.st_size, stat.st_mtime_ns), stat.st_ctime_ns)


def _copy_in_steps(source: sqlite3.Connection, target: sqlite3.Connection) -> bool:
    """Writers may go between the steps, but each makes the copy start again. False if they keep doing so."""
    left: list[int] = []
    setbacks = 0

    def after_step(status: int, remaining: int, total: int) -> None:
        nonlocal setbacks
        if status == sqlite3.SQLITE_DONE:
            return
        if left and remaining >= left[-1]:
            setbacks += 1
        if status != sqlite3.SQLITE_OK or setbacks > _MOST_SETBACKS:
            raise InterruptedError
        left.append(remaining)

    try:
        source.backup(target, pages=_PAGES_A_STEP, progress=after_step)
    except InterruptedError:
        return False
    return True


class SQLiteConnection(Connection):
    """With no path, the campaign is in memory. One that is `unlocked` only reads, and never waits or holds anyone up."""

    POSITION = "rowid"

    def __init__(
        self, path: Path | None, *, name: str, read_only: bool = False, unlocked: bool = False
    ) -> None:
        self.name = name
        self.path = path
        self.read_only = read_only or unlocked
        # The name may be a link. SQLite keeps the rollback journal beside the file that it leads to.
        self._named = path and path.absolute()
        self._file = path and path.resolve()
        mode = "mode=ro&immutable=1" if unlocked else "mode=ro" if read_only else "mode=rw"
        address = sqlite_uri(self._file, mode) if self._file else ":memory:"
        with self._explained():
            if self._file and not self.read_only:
                set_aside_stale_journal(self._file)
            self.db = sqlite3.connect(
                address, uri=True, isolation_level=None, timeout=LOCK_SECONDS, check_same_thread=False
            )
            # The file as this connection left it. It is out of date for good once anyone else has changed the file.
            self._stamp = _stamp_of(self._named)
            self.db.execute("PRAGMA trusted_schema = OFF")
            # On macOS a plain sync stops at the drive's cache.
            self.db.execute("PRAGMA fullfsync = ON")
        self._syncs_folder = False

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[Any]:
        # A cursor with rows left to give would keep its lock.
        with self._explained(), closing(self._cursor()) as cursor:
            if self.db.in_transaction:
                yield cursor
                return
            # SQLite would take the journal of the file that now has the name for this one's.
            self._check_same_file()
            with self._saving() if commit and not self.read_only else self._begun("BEGIN"):
                yield cursor

    def is_current(self) -> bool:
        return _stamp_of(self._named) == self._stamp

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

    def mark_rules(self) -> None:
        if self.query("PRAGMA user_version")[0][0] < RULES:
            self.query(f"PRAGMA user_version = {RULES}")

    def create_journal(self) -> None:
        self._datastore().create_journal()

    def journal(self) -> "ApplicationRecorder":
        return self._datastore().journal()

    def _datastore(self) -> "Datastore":
        # The library's recorders are slow to import, and a read has no use for them.
        from ledger.adapter.sqlite import Datastore

        return Datastore(self.transaction)

    def fill_from(self, source: "SQLiteConnection") -> None:
        """Become a copy of another file, page for page, as it stands between two of its writers."""
        # A sync would keep the other file's writers waiting, so it is left to the save below.
        self.query("PRAGMA synchronous = OFF")
        self._syncs_folder = False
        with self._explained():
            if not _copy_in_steps(source.db, self.db):
                with source.transaction(commit=False):
                    # SQLite's backup would wait for a writer for ever. A read takes the lock, or gives up in time.
                    source.query("PRAGMA user_version")
                    source.db.backup(self.db)
        with self.transaction(commit=True):
            self.query(f"PRAGMA user_version = {RULES}")
        # Hashes cover the rows, but not the keys and trees through which SQLite finds them.
        if not self._is_intact():
            raise Unreadable(source.name)

    def why_read_only(self) -> tuple[str, str]:
        return (
            f"{self.name} or its folder is read-only, so nothing was changed.",
            "Make it writable, or work on a copy.",
        )

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def _begun(self, begin: str) -> Iterator[None]:
        self._patiently(begin)
        try:
            if begin == "BEGIN":
                # That takes no lock until something is read.
                self._patiently("PRAGMA schema_version")
            yield
            self._commit()
        except BaseException:
            with suppress(sqlite3.Error):
                self.db.rollback()
            raise

    @contextmanager
    def _saving(self) -> Iterator[None]:
        """A writer's transaction. It fails if the file is swapped meanwhile, which no lock prevents."""
        if not self._syncs_folder:
            # Deleting the journal is the commit. Unless the folder is synced too, a power cut can undo it.
            self._patiently("PRAGMA synchronous = EXTRA")
            self._syncs_folder = True
        before = None
        try:
            with self._begun("BEGIN IMMEDIATE"):
                before, last_row = _stamp_of(self._named), self._last_row()
                yield
                written_early = self._prepare_commit(before, last_row)
            now = self._check_same_file()
            # SQLite's own early writes hide anyone else's, so look at what they have left.
            if written_early and not self._is_intact("quick_check"):
                raise Unreadable(
                    self.name, "corrupt, as if written over during the save. The change is not safe in it"
                )
        except (sqlite3.Error, Unusable):
            self._check_same_file()
            raise
        if before == self._stamp:
            self._stamp = now

    def _prepare_commit(self, before: _Stamp | None, last_row: int) -> bool:
        """Leave this save's marks. Returns whether it was too large for memory, and is partly in the file already."""
        now = self._check_same_file()
        journal = read_journal(self._file) if self._file else None
        if not (journal and before and now):
            return False
        if now.contents != before.contents and not journal.is_playable:
            raise self._swapped()
        if (row := self._last_row()) > last_row:
            self.db.execute(_MARK_END_OF_SAVE, [row])
        self.db.execute(f"PRAGMA schema_version = {journal.mark}")
        return journal.is_playable

    def _last_row(self) -> int:
        rows = self.probe("SELECT max(rowid) FROM stored_events")
        return int(rows[0][0] or 0) if rows else 0

    def _check_same_file(self) -> _Stamp | None:
        now = _stamp_of(self._named)
        if self._stamp and not (now and now.identity == self._stamp.identity):
            raise self._swapped()
        return now

    def _swapped(self) -> Unusable:
        return Unusable(
            f"{self.name} was replaced or removed while it was in use, so nothing was saved in it.",
            "If a sync tool did that, let it finish. Check that the campaign is the one you want, then try again.",
        )

    def _is_intact(self, check: str = "integrity_check") -> bool:
        # Pages that are held in memory would be checked in place of the file's.
        self.query("PRAGMA shrink_memory")
        with suppress(Unreadable):
            return bool(self.query(f"PRAGMA {check}(1)")[0][0] == "ok")
        return False

    def _cursor(self) -> sqlite3.Cursor:
        """The library's recorders read columns by name."""
        cursor = self.db.cursor()
        cursor.row_factory = cast(Any, sqlite3.Row)
        return cursor

    def _patiently(self, sql: str) -> None:
        """Run a statement that takes a lock, and say so if the wait grows long."""
        if anyone_listens() and self._ran_without_long_wait(sql):
            return
        tell_of_wait(self.name)
        self.db.execute(sql).fetchall()

    def _ran_without_long_wait(self, sql: str) -> bool:
        (patience,) = self.db.execute("PRAGMA busy_timeout").fetchone()
        self.db.execute(f"PRAGMA busy_timeout = {min(patience, QUIET_MILLISECONDS)}")
        try:
            self.db.execute(sql).fetchall()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or patience <= QUIET_MILLISECONDS:
                raise
            return False
        finally:
            self.db.execute(f"PRAGMA busy_timeout = {patience}")
        return True

    def _commit(self) -> None:
        try:
            self._patiently("COMMIT")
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
