"""Rows held back, so that many are inserted at once."""

import sqlite3
from collections import defaultdict
from typing import Any

BATCH = 2000


class Batches:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.rows: dict[str, list[tuple[Any, ...]]] = defaultdict(list)

    def flush(self) -> None:
        for table, rows in self.rows.items():
            if rows:
                self.db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
                rows.clear()

    def flush_if_due(self, entry: int) -> None:
        if entry % BATCH == 0:
            self.flush()

    def execute(self, sql: str, *parameters: object) -> sqlite3.Cursor:
        """A statement that sees every row so far."""
        self.flush()
        return self.db.execute(sql, parameters)
