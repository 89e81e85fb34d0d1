"""One PostgreSQL connection. A whole change is one transaction, under a lock on its campaign."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from typing import Any, Protocol
from zlib import crc32

import psycopg
from eventsourcing.persistence import ApplicationRecorder
from psycopg import errors
from psycopg.pq import TransactionStatus
from psycopg.rows import dict_row, tuple_row

from ledger.adapter.postgres import Datastore
from ledger.errors import Damaged, Remedy, Unusable
from ledger.registry import RULES
from ledger.store.connection import LOCK_SECONDS, Connection
from ledger.store.waiting import QUIET_MILLISECONDS, tell_of_wait

PREFIX = "campaign_"
CONNECT_SECONDS = 10
# How long to keep asking what became of a commit whose answer was lost.
DOUBT_SECONDS = 5
# Either end notices in about half a minute that the other has vanished, which frees the campaign's lock.
KEEPALIVES = {"keepalives_idle": 15, "keepalives_interval": 5, "keepalives_count": 3}
IDENTITY = """
SELECT pg_class.oid FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE relname = 'stored_events' AND nspname = ?
"""
_MISSHAPEN = (errors.UndefinedTable, errors.UndefinedColumn, errors.UndefinedFunction, errors.IntegrityError)
# Ids are compared byte by byte, as in SQLite, whatever the database's locale.
_TYPES = {"TEXT": 'TEXT COLLATE "C" NOT NULL', "INTEGER": "BIGINT", "BLOB": "BYTEA NOT NULL"}


class Place(Protocol):
    """What is needed of a campaign's address. As text it holds no password."""

    name: str
    passwords: Mapping[str, str]

    @property
    def url(self) -> str: ...


def schema_of(place: Place) -> str:
    return PREFIX + place.name.replace("-", "_")


class _Cursor(psycopg.Cursor[Any]):
    """Takes the store's SQL, which has ? for a value."""

    def execute(self, query: Any, params: Any = None, **options: Any) -> Any:
        return super().execute(query.replace("?", "%s") if params else query, params or None, **options)

    def executemany(self, query: Any, params_seq: Any, **options: Any) -> None:
        if rows := list(params_seq):
            super().executemany(query.replace("?", "%s"), rows, **options)


def _first_line(error: psycopg.Error) -> str:
    # The later lines can quote a row.
    return " ".join(str(error).partition("\n")[0].split()).rstrip(".")


class PostgresConnection(Connection):
    POSITION = "notification_id"
    # As it was when it was opened.
    has_earlier_rules = False

    def __init__(self, address: Place) -> None:
        self.address = address
        self.name = str(address)
        self.read_only = False
        self.schema = schema_of(address)
        self._in_transaction = False
        self.db = self._connect()
        self._identity = self._identify()

    @contextmanager
    def get_connection(self) -> Iterator[Any]:
        try:
            yield self.db
        except psycopg.Error as error:
            raise self._explain(error) from None

    @contextmanager
    def transaction(self, *, commit: bool = False) -> Iterator[Any]:
        with self.get_connection():
            cursor = _Cursor(self.db, row_factory=tuple_row)
            if self._in_transaction:
                yield cursor
                return
            # A job that needs the campaign to stand still, such as a copy, shares the lock. A reading takes none.
            lock = (
                "pg_advisory_xact_lock" if commit and not self.read_only else "pg_advisory_xact_lock_shared"
            )
            self._in_transaction = True
            try:
                self._begin(lock)
                yield cursor
                self._commit()
            except BaseException:
                with suppress(psycopg.Error):
                    self.db.execute("ROLLBACK")
                raise
            finally:
                self._in_transaction = False

    def is_current(self) -> bool:
        try:
            return self._identify() == self._identity
        except Unusable:
            return False

    def query(self, sql: str, *parameters: object) -> list[Any]:
        with self.get_connection():
            cursor = _Cursor(self.db, row_factory=tuple_row).execute(sql, parameters)
            return list(cursor) if cursor.description else []

    def probe(self, sql: str, *parameters: object) -> list[Any] | None:
        # Without a savepoint, a failed statement would spoil the rest of the transaction.
        savepoint = self.db.transaction() if self._in_transaction else nullcontext()
        with suppress(Damaged), self.get_connection(), savepoint:
            return self.query(sql, *parameters)
        return None

    def make_cache(self, table: str, columns: str, *, indexed: str | None = None) -> None:
        for sqlite_type, own in _TYPES.items():
            columns = columns.replace(sqlite_type, own)
        name = f'"{"pg_temp" if self.read_only else self.schema}".{table}'
        self.query(f"DROP TABLE IF EXISTS {name}; CREATE TABLE {name} ({columns})")
        if indexed:
            self.query(f"CREATE INDEX ON {name} ({indexed})")

    def mark_rules(self) -> None:
        if self.has_earlier_rules:
            self.query("UPDATE campaign_format SET format = ? WHERE format < ? RETURNING 1", RULES, RULES)

    def create_journal(self) -> None:
        self._datastore().create_journal()
        self.query(
            'ALTER TABLE stored_events ALTER originator_id TYPE text COLLATE "C",'
            " ALTER topic SET NOT NULL, ALTER state SET NOT NULL"
        )

    def journal(self) -> ApplicationRecorder:
        return self._datastore().journal()

    def why_read_only(self) -> tuple[str, str]:
        return (
            f"{self.name} is read-only for your database role, so nothing was changed.",
            "Ask its owner for the right to write, or work on a copy.",
        )

    def close(self) -> None:
        self.db.close()

    def _datastore(self) -> Datastore:
        return Datastore(self.schema, self.get_connection, self.transaction)

    def _connect(self) -> psycopg.Connection[Any]:
        settings = {
            "search_path": f'"{self.schema}"',
            "lock_timeout": f"{LOCK_SECONDS}s",
            **{f"tcp_{name}": str(value) for name, value in KEEPALIVES.items()},
        }
        try:
            options: dict[str, Any] = {
                "connect_timeout": CONNECT_SECONDS,
                "fallback_application_name": "campaign-ledger",
                **KEEPALIVES,
                **psycopg.conninfo.conninfo_to_dict(self.address.url),
                **self.address.passwords,
                "client_encoding": "UTF8",
            }
            db = psycopg.connect(autocommit=True, row_factory=dict_row, prepare_threshold=None, **options)
            db.execute(
                "SELECT set_config(name, value, false) FROM unnest(%s::text[], %s::text[]) AS s(name, value)",
                [list(settings), list(settings.values())],
            )
        except (psycopg.Error, UnicodeError) as error:
            why = _first_line(error) if isinstance(error, psycopg.Error) else "its host's name is not valid"
            raise Unusable(
                f"{self.name} could not be reached: {why}.",
                "Check the address and the server. A password can go in ~/.pgpass or PGPASSWORD.",
            ) from None
        return db

    def _identify(self) -> int | None:
        """The server's number for the journal's table. A campaign that is made again has another."""
        rows = self.query(IDENTITY, self.schema)
        return int(rows[0][0]) if rows else None

    def _begin(self, lock: str) -> None:
        """Begin a transaction under the campaign's lock, and say so if the wait grows long."""
        begin, take = "BEGIN ISOLATION LEVEL READ COMMITTED", f"SELECT {lock}({crc32(self.schema.encode())})"
        patience = "SET LOCAL lock_timeout = '{}ms'".format
        try:
            self.db.execute(
                f"{begin}; {patience(QUIET_MILLISECONDS)}; {take}; {patience(LOCK_SECONDS * 1000)}"
            )
        except errors.LockNotAvailable:
            tell_of_wait(self.name)
            self.db.execute(f"ROLLBACK; {begin}; {take}")

    def _commit(self) -> None:
        if self.db.info.transaction_status == TransactionStatus.INERROR:
            # PostgreSQL would answer COMMIT with a quiet rollback.
            raise Unusable(f"{self.name} refused part of the change. Nothing was changed.")
        written = self.query("SELECT txid_current_if_assigned()")[0][0]
        try:
            self.db.execute("COMMIT")
        except psycopg.Error:
            if not (self.db.closed and written):
                raise
            if not self._was_committed(written):
                raise self._lost() from None

    def _was_committed(self, transaction: int) -> bool:
        """The connection broke between a commit and its answer, so ask on a new one."""
        deadline = time.monotonic() + DOUBT_SECONDS
        while time.monotonic() < deadline:
            with suppress(Unusable):
                if self.db.closed:
                    self.db = self._connect()
                status = self.query("SELECT txid_status(?)", transaction)[0][0]
                if status in ("committed", "aborted"):
                    return bool(status == "committed")
            time.sleep(0.1)
        raise Unusable(
            f"The connection to {self.name} was lost while saving, so the change may or may not be recorded.",
            Remedy("file.check_log"),
        )

    def _lost(self) -> Unusable:
        return Unusable(f"The connection to {self.name} was lost. Nothing was changed.", "Try again.")

    def _explain(self, error: psycopg.Error) -> Unusable:
        if self.db.closed:
            return self._lost()
        if isinstance(error, errors.LockNotAvailable | errors.DeadlockDetected):
            return Unusable(f"{self.name} is in use by another command.", "Try again when that has finished.")
        if isinstance(error, _MISSHAPEN):
            return Damaged(f"{self.name} is damaged: {_first_line(error)}.")
        return Unusable(f"{self.name} could not be used: {_first_line(error)}. Nothing was changed.")
