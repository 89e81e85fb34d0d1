"""The one-time key of a form or a button, so that one which is sent twice records once, even across a restart.

A key is noted before its change is made, and settled afterwards. The journal holds none.
"""

import sqlite3
from pathlib import Path
from typing import NamedTuple

from ledger.errors import BadInput
from ledger.journal.entry import Head

# Each form is noted twice, so this holds the last thousand.
NOTES_KEPT = 2000


class Use(NamedTuple):
    # Where the campaign stood before the change, or after it if it is settled.
    head: Head
    is_settled: bool
    # A digest of the form, which tells the same one sent again from one that was changed meanwhile.
    said: str


class KeySpent(BadInput):
    """Nothing more can be recorded with this key. Whoever has read that may send the form with a new one."""


class Keys:
    """Its caller holds a lock."""

    def __init__(self, file: Path) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(0o600)
        self._database = sqlite3.connect(file, isolation_level=None, check_same_thread=False)
        # No tap waits for the disk. A killed server still loses no key.
        self._database.executescript("""
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = NORMAL;
            CREATE TABLE IF NOT EXISTS uses (key TEXT UNIQUE, seal TEXT, settled INTEGER, said TEXT);
        """)

    def use_of(self, key: str) -> Use | None:
        found = self._database.execute("SELECT seal, settled, said FROM uses WHERE key = ?", [key]).fetchone()
        return found and Use(Head.from_seal(found[0]), bool(found[1]), found[2])

    def note(self, key: str, use: Use) -> None:
        noted = self._database.execute(
            "REPLACE INTO uses VALUES (?, ?, ?, ?)", [key, use.head.seal, use.is_settled, use.said]
        )
        self._database.execute("DELETE FROM uses WHERE rowid <= ? - ?", [noted.lastrowid, NOTES_KEPT])

    def forget(self, key: str) -> None:
        self._database.execute("DELETE FROM uses WHERE key = ?", [key])

    def close(self) -> None:
        self._database.close()
