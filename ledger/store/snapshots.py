"""A cache of aggregate states. One that fails its checksum is as good as absent."""

import sys
from collections.abc import Sequence
from hashlib import sha256
from typing import Any
from uuid import UUID

from eventsourcing.persistence import AggregateRecorder, StoredEvent

from ledger import __version__
from ledger.store.connection import Connection

TABLE = "cache_snapshots"
SNAPSHOT = "snapshot:"


def snapshot_row(aggregate: str, version: int, state: bytes) -> StoredEvent:
    # The release is in the checksum because the shape of a state is no part of the file format.
    checksum = sha256(f"{__version__}|{aggregate}|{version}|".encode() + state).hexdigest()[:16]
    return StoredEvent(aggregate, version, SNAPSHOT + checksum, state)


def mark_of(topic: str, state: bytes) -> int:
    """Stands for a snapshot's content within one process, in far less memory."""
    return hash((topic, state))


def _sound(row: StoredEvent) -> bool:
    return isinstance(row.state, bytes) and row == snapshot_row(
        str(row.originator_id), row.originator_version, row.state
    )


class Snapshots(AggregateRecorder):
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.stored = connection.recorder(TABLE)

    def reset(self) -> None:
        self.connection.make_cache(
            TABLE,
            "originator_id TEXT, originator_version INTEGER, topic TEXT, state BLOB,"
            " PRIMARY KEY (originator_id, originator_version)",
        )

    def usable(self) -> bool:
        sql = f"SELECT originator_id, originator_version, topic, state FROM {TABLE} LIMIT 1"
        return self.connection.probe(sql) is not None

    def marks(self) -> dict[tuple[str, int], int]:
        """The `mark_of` each one, by aggregate and version."""
        with self.connection.transaction(commit=False) as cursor:
            cursor.execute(f"SELECT originator_id, originator_version, topic, state FROM {TABLE}")
            return {
                (sys.intern(str(key)), version): mark_of(topic, state)
                for key, version, topic, state in cursor
            }

    def discard(self, aggregate: str, version: int) -> None:
        self.connection.query(
            f"DELETE FROM {TABLE} WHERE originator_id = ? AND originator_version = ?", aggregate, version
        )

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        with self.connection.transaction(commit=True) as cursor:
            cursor.executemany(
                f"INSERT INTO {TABLE} VALUES (?, ?, ?, ?) ON CONFLICT (originator_id, originator_version)"
                " DO UPDATE SET topic = excluded.topic, state = excluded.state",
                [(row.originator_id, row.originator_version, row.topic, row.state) for row in stored_events],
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
        rows = self.stored.select_events(originator_id, gt=gt, lte=lte, desc=desc, limit=limit)
        return [row for row in rows if _sound(row)]
