"""The library's SQLite recorder, over a connection of ours.

Its own datastore switches a file to WAL, after which a copy of the file alone can lack entries,
and it cannot run inside an outer transaction.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from eventsourcing.persistence import ApplicationRecorder
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteDatastore

# Takes `commit`, and gives a cursor whose rows can be read by name.
Transaction = Callable[..., AbstractContextManager[Any]]


class Datastore(SQLiteDatastore):
    def __init__(self, transaction: Transaction) -> None:
        # The library's constructor would open a pool.
        self._transaction = transaction
        self.originator_id_type = "text"

    def transaction(self, *, commit: bool) -> Any:
        return self._transaction(commit=commit)

    def close(self) -> None:
        """The connection is its owner's to close."""

    def journal(self) -> ApplicationRecorder:
        return SQLiteApplicationRecorder(self)

    def create_journal(self) -> None:
        SQLiteApplicationRecorder(self).create_table()
