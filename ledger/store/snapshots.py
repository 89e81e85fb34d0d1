"""A cache of aggregate states. One that fails its checksum is as good as absent."""

from collections.abc import Sequence
from hashlib import sha256
from uuid import UUID

from eventsourcing.persistence import StoredEvent
from eventsourcing.sqlite import SQLiteAggregateRecorder

from ledger import __version__
from ledger.errors import Damaged
from ledger.store.connection import Connection

TABLE = "cache_snapshots"
SNAPSHOT = "snapshot:"


def snapshot_row(aggregate: str, version: int, state: bytes) -> StoredEvent:
    # The release is in the checksum because the shape of a state is no part of the file format.
    checksum = sha256(f"{__version__}|{aggregate}|{version}|".encode() + state).hexdigest()[:16]
    return StoredEvent(aggregate, version, SNAPSHOT + checksum, state)


def _sound(row: StoredEvent) -> bool:
    return isinstance(row.state, bytes) and row == snapshot_row(
        str(row.originator_id), row.originator_version, row.state
    )


class Snapshots(SQLiteAggregateRecorder):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection, TABLE)
        self.connection = connection
        self.insert_events_statement = f"INSERT OR REPLACE INTO {TABLE} VALUES (?, ?, ?, ?)"

    def reset(self) -> None:
        schema = "temp" if self.connection.read_only else "main"
        self.connection.query(f"DROP TABLE IF EXISTS {schema}.{TABLE}")
        for statement in self.create_table_statements:
            self.connection.query(statement.replace(TABLE, f"{schema}.{TABLE}"))

    def usable(self) -> bool:
        try:
            self.connection.query(
                f"SELECT originator_id, originator_version, topic, state FROM {TABLE} LIMIT 1"
            )
        except Damaged:
            return False
        return True

    def versions(self) -> dict[str, set[int]]:
        found: dict[str, set[int]] = {}
        for aggregate, version in self.connection.query(
            f"SELECT originator_id, originator_version FROM {TABLE}"
        ):
            found.setdefault(aggregate, set()).add(version)
        return found

    def discard(self, aggregate: str, version: int) -> None:
        self.connection.query(
            f"DELETE FROM {TABLE} WHERE originator_id IS ? AND originator_version IS ?", aggregate, version
        )

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        rows = super().select_events(originator_id, gt=gt, lte=lte, desc=desc, limit=limit)
        return [row for row in rows if _sound(row)]
