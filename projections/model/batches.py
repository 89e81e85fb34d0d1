"""Rows held back, so that many are inserted at once."""

import sqlite3
from collections import defaultdict
from itertools import chain
from typing import Any

BATCH = 2000
# Times the widest row, this stays under the 999 values that any SQLite allows.
ROWS_A_STATEMENT = 40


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
        whole = len(rows) - len(rows) % ROWS_A_STATEMENT
        if whole:
            values, size = list(chain.from_iterable(rows[:whole])), ROWS_A_STATEMENT * len(rows[0])
            self.db.executemany(
                f"INSERT INTO {target} VALUES {', '.join([marks] * ROWS_A_STATEMENT)}",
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
