"""The library's PostgreSQL recorder, over a connection of ours.

Its own datastore takes a connection from a pool for each statement, and tries a failed one again.
A command must stay in one transaction.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from eventsourcing.persistence import ApplicationRecorder
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresDatastore

Opener = Callable[..., AbstractContextManager[Any]]


class Datastore(PostgresDatastore):
    """`connection` gives a psycopg connection whose rows are dicts. `transaction` takes `commit`, and gives a cursor."""

    def __init__(self, schema: str, connection: Opener, transaction: Opener) -> None:
        # The library's constructor would open a pool.
        self._connection = connection
        self._transaction = transaction
        self.schema = schema
        self.originator_id_type = "text"
        self.lock_timeout = 0
        self.enable_db_functions = False
        self.db_type_names = set()
        self.psycopg_type_adapters = {}
        self.psycopg_python_types = {}

    def get_connection(self) -> Any:
        return self._connection()

    def transaction(self, *, commit: bool = False) -> Any:
        return self._transaction(commit=commit)

    def close(self) -> None:
        """The connection is its owner's to close."""

    def journal(self) -> ApplicationRecorder:
        recorder = PostgresApplicationRecorder(self)
        # Writers take turns already, and locking the table would need the right to change its rows.
        recorder.lock_table_statements = []
        return recorder

    def create_journal(self) -> None:
        PostgresApplicationRecorder(self).create_table()
