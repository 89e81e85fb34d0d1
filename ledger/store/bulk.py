"""Asking about many things in one statement, since each statement to a distant server is a wait."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from ledger.store.connection import Connection

# Few enough for SQLite's limit on parameters, and for no statement to keep a writer waiting.
VALUES_A_STATEMENT = 4000


def query_each(connection: Connection, sql: str, values: Iterable[object], *more: object) -> Iterator[Any]:
    """`sql` has `VALUES {}` for a table of the values, before the place of any other parameter."""
    remaining = iter(values)
    while some := list(islice(remaining, VALUES_A_STATEMENT)):
        yield from connection.query(sql.format(", ".join(["(?)"] * len(some))), *some, *more)
