"""A cache of aggregate states. One that fails its checksum is as good as absent."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from ledger import __version__
from ledger.errors import Damaged
from ledger.journal.entry import HASH, HEADER
from ledger.journal.row import EventRow
from ledger.journal.secret import SECRET
from ledger.store.connection import Connection

TABLE = "cache_snapshots"
SNAPSHOT = "snapshot:"
PAGE = 20


def snapshot_row(aggregate: str, version: int, state: bytes) -> EventRow:
    # The release is in the checksum because the shape of a state is no part of the file format.
    checksum = sha256(f"{__version__}|{aggregate}|{version}|".encode() + state).hexdigest()[:16]
    return EventRow(aggregate, version, SNAPSHOT + checksum, state)


def is_sound(row: EventRow) -> bool:
    """Whether this release made the snapshot, and nothing has altered it."""
    return isinstance(row.state, bytes) and row == snapshot_row(
        row.originator_id, row.originator_version, row.state
    )


class Snapshots:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def reset(self) -> None:
        self.connection.make_cache(
            TABLE,
            "originator_id TEXT, originator_version INTEGER, topic TEXT, state BLOB,"
            " PRIMARY KEY (originator_id, originator_version)",
        )

    def usable(self) -> bool:
        sql = f"SELECT originator_id, originator_version, topic, state FROM {TABLE} LIMIT 1"
        return self.connection.probe(sql) is not None

    def count(self) -> int:
        return int(self.connection.query(f"SELECT count(*) FROM {TABLE}")[0][0])

    def after(self, aggregate: str, version: int) -> list[Any]:
        """The version, topic and state of each of the next few, sound or not."""
        return self.connection.query(
            f"SELECT originator_version, topic, state FROM {TABLE}"
            f" WHERE originator_id = ? AND originator_version > ? ORDER BY originator_version LIMIT {PAGE}",
            aggregate,
            version,
        )

    def discard_strays(self) -> None:
        """Those that are not of any stored event of an aggregate."""
        self.connection.query(
            f"DELETE FROM {TABLE} WHERE NOT EXISTS (SELECT 1 FROM stored_events AS event"
            f" WHERE event.originator_id = {TABLE}.originator_id"
            f" AND event.originator_version = {TABLE}.originator_version AND event.topic NOT IN (?, ?, ?))",
            HEADER,
            HASH,
            SECRET,
        )

    def discard(self, aggregate: str, version: int) -> None:
        self.connection.query(
            f"DELETE FROM {TABLE} WHERE originator_id = ? AND originator_version = ?", aggregate, version
        )

    def add(self, rows: Sequence[EventRow]) -> None:
        with self.connection.transaction(commit=True) as cursor:
            cursor.executemany(
                f"INSERT INTO {TABLE} VALUES (?, ?, ?, ?) ON CONFLICT (originator_id, originator_version)"
                " DO UPDATE SET topic = excluded.topic, state = excluded.state",
                rows,
            )


class FrozenSnapshots(Snapshots):
    """For a job that holds no lock. Where it would mend a snapshot, it fails."""

    def reset(self) -> None:
        if not self.usable():
            raise Damaged("The snapshots cannot be read.")

    def discard_strays(self) -> None:
        raise Damaged("A snapshot is of no event.")

    def discard(self, aggregate: str, version: int) -> None:
        raise Damaged("A snapshot is wrong.")

    def add(self, rows: Sequence[EventRow]) -> None:
        raise Damaged("A snapshot is missing.")
