"""Rows held back, so that many are inserted at once.

This is not left to sqlite-utils: `log` and `balance` catch up after every change, and importing it would slow them.
"""

import sqlite3
from collections import defaultdict
from itertools import chain
from operator import itemgetter
from typing import Any

BATCH = 2000
ROWS_A_STATEMENT = 250


class Batches:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        # By table, which may be followed by a list of its columns.
        self.rows: dict[str, list[tuple[Any, ...]]] = defaultdict(list)

    def flush(self) -> None:
        for target, rows in self.rows.items():
            if rows:
                self._insert(target, rows)
                rows.clear()

    def _insert(self, target: str, rows: list[tuple[Any, ...]]) -> None:
        """Many rows to a statement, which is several times quicker than one each."""
        marks = f"({', '.join('?' * len(rows[0]))})"
        at_once = min(
            ROWS_A_STATEMENT, self.db.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER) // len(rows[0])
        )
        whole = len(rows) - len(rows) % at_once
        # Every table's key starts with its first column, and rows in key order go in sooner.
        rows.sort(key=itemgetter(0))
        if whole:
            values, size = list(chain.from_iterable(rows[:whole])), at_once * len(rows[0])
            self.db.executemany(
                f"INSERT INTO {target} VALUES {', '.join([marks] * at_once)}",
                (values[start : start + size] for start in range(0, len(values), size)),
            )
        self.db.executemany(f"INSERT INTO {target} VALUES {marks}", rows[whole:])

    def flush_if_due(self, entry: int) -> None:
        if entry % BATCH == 0:
            self.flush()

    def execute(self, sql: str, *parameters: object) -> sqlite3.Cursor:
        """A statement that sees every row so far."""
        self.flush()
        return self.db.execute(sql, parameters)
