"""Checking each snapshot as its aggregate reaches that version, and mending those that are wrong or missing."""

import sys
from typing import Any

from ledger.engine.aggregate import Aggregate
from ledger.engine.loading import snapshot_of
from ledger.store.store import Store


class SnapshotCheck:
    def __init__(self, store: Store, *, from_start: bool) -> None:
        self.snapshots = store.snapshots
        self.sound = self.snapshots.usable()
        if from_start and (not self.sound or store.connection.read_only):
            # A read-only file's snapshots are set aside for temporary ones, which can be written.
            self.snapshots.reset()
        self.total = self.snapshots.count()
        self.checked = 0
        # For each aggregate that is being followed, the version of its next snapshot, and the rows from there on.
        self.coming: dict[str, int] = {}
        self._rows: dict[str, list[Any]] = {}
        # Aggregates that are due a snapshot at the end of this entry, and have none.
        self.lacking: set[str] = set()

    def follow(self, aggregate: Aggregate) -> None:
        key = aggregate.id
        rows = self._rows.get(key)
        self.forget(key)
        while rows := rows or self.snapshots.after(key, aggregate.version or -sys.maxsize):
            version = rows[0][0]
            if type(version) is int and version > 0:
                self.coming[key], self._rows[key] = version, rows
                return
            self.checked += 1
            self._discard(key, version)
            del rows[0]

    def forget(self, key: str) -> None:
        self.coming.pop(key, None)
        self._rows.pop(key, None)

    def check(self, aggregate: Aggregate) -> None:
        """The aggregate has reached the version that was coming."""
        key, right = aggregate.id, snapshot_of(aggregate)
        self.checked += 1
        _, topic, state = self._rows[key].pop(0)
        if (topic, state) == (right.topic, right.state):
            self.lacking.discard(key)
        else:
            self._discard(key, aggregate.version)
            self.lacking.add(key)
        self.follow(aggregate)

    def finish(self) -> None:
        """What no aggregate came to is of a version that does not exist."""
        if self.checked != self.total:
            self.snapshots.discard_strays()
            self.sound = False

    def _discard(self, key: str, version: int) -> None:
        self.snapshots.discard(key, version)
        self.sound = False
