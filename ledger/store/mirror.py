"""A server's campaign, copied into memory for a role that may not make even a temporary table."""

from ledger.journal.row import EventRow
from ledger.store.connection import Connection
from ledger.store.sqlite import SQLiteConnection
from ledger.store.store import Store


class Mirror(SQLiteConnection):
    """Checking a campaign needs somewhere to write caches. Here they are this connection's own."""

    def __init__(self, source: Connection) -> None:
        super().__init__(None, name=source.name)
        self._source = source
        self.create_journal()
        store = Store(self)
        store.index.reset()
        store.snapshots.reset()
        caches = self.query("SELECT name FROM sqlite_master WHERE type = 'table' AND name GLOB 'cache_*'")
        with source.transaction(commit=False):
            self._last = self._last_position()
            columns = ", ".join(EventRow._fields)
            self._fill(
                "stored_events",
                source.query(f"SELECT {columns} FROM stored_events ORDER BY {source.POSITION}"),
            )
            for (table,) in caches:
                columns = ", ".join(column[1] for column in self.query(f"PRAGMA table_info({table})"))
                self._fill(table, source.probe(f"SELECT {columns} FROM {table}") or [])
        self.read_only = True

    def is_current(self) -> bool:
        return self._source.is_current() and self._last_position() == self._last

    def why_read_only(self) -> tuple[str, str]:
        return self._source.why_read_only()

    def close(self) -> None:
        super().close()
        self._source.close()

    def _last_position(self) -> object:
        return self._source.query(f"SELECT max({self._source.POSITION}) FROM stored_events")[0][0]

    def _fill(self, table: str, rows: list[tuple[object, ...]]) -> None:
        if rows:
            with self.transaction(commit=True) as cursor:
                cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
