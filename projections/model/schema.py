"""The read model's tables. Only a rebuild imports this, since sqlite-utils is slow to load.

They are private, and may change with any release. The documented ones are in `projections.sql`.
"""

import sqlite3

from sqlite_utils import Database

TABLES: dict[str, tuple[dict[str, type], tuple[str, ...], list[list[str]]]] = {
    "progress": ({"part": str, "edition": str, "entry": int, "hash": str}, ("part",), []),
    "entries": (
        {
            "entry": int,
            "action": str,
            "author": str,
            "time": str,
            "party": str,
            "day": int,
            "session": int,
            # Where --happened says that it belongs, or else where it was recorded.
            "on_day": int,
            "in_session": int,
            # Its own number, or that of the entry that it comes after in the story.
            "position": int,
            "happened": str,
            "within": int,
            "corrects": int,
            "undoes": int,
            "overruled": str,
            "reason": str,
            "declared": int,
            # Whether its steps would tell the GM more.
            "secrets": int,
            "undone_by": int,
            # Its rows of `mentions`, for the entries that inherit them.
            "refs": str,
            # As `documents/stored.py` keeps a text.
            "headline": str,
            "search": str,
        },
        ("entry",),
        [["day"], ["on_day"], ["in_session"], ["action"]],
    ),
    "mentions": ({"ref": str, "entry": int}, ("ref", "entry"), []),
    # The number of each consequence that an entry brought about.
    "arisen": ({"entry": int, "consequence": int}, ("entry", "consequence"), []),
    # Each day on which something fell due, and the entry in which it did.
    "fallen": ({"fell": int, "entry": int}, ("fell", "entry"), []),
    # Whom or what each note is about.
    "noted": ({"ref": str, "entry": int}, ("ref", "entry"), []),
    # Each name, and the coinage, at each version, so that a revert can copy an earlier one.
    "labels": ({"subject": str, "version": int, "entry": int, "value": str}, ("subject", "version"), []),
    "postings": (
        {
            "holder": str,
            "entry": int,
            "line": int,
            "other": str,
            "amount": int,
            "balance": int,
            "purpose": str,
            # The day on which it fell due, if it did.
            "fell": int,
            # It is part of an undo, and stands although what was undone does not.
            "carried": int,
        },
        ("holder", "entry", "line"),
        [],
    ),
    # These three stay empty until a report asks for the details.
    "steps": (
        {
            "entry": int,
            "line": int,
            "key": str,
            "rule": str,
            "main": int,
            "text": str,
            "data": str,
            "fell": int,
        },
        ("entry", "line"),
        [["key"]],
    ),
    "moves": (
        {
            "entry": int,
            "line": int,
            "pile": str,
            "move": str,
            "slot": str,
            "card": str,
            "origin": str,
            "target": str,
            "source": str,
        },
        ("entry", "line"),
        [],
    ),
    # Each card that an entry moves or tells of, and every string in a step that names a secret.
    "slots": ({"slot": str, "entry": int}, ("slot", "entry"), []),
}
# Each is of a few entries, so it costs a rebuild little. sqlite-utils cannot make an index of only some rows.
PARTIAL_INDEXES = """
CREATE INDEX IF NOT EXISTS entries_within ON entries (within) WHERE within IS NOT NULL;
CREATE INDEX IF NOT EXISTS entries_undone ON entries (undone_by) WHERE undone_by IS NOT NULL;
CREATE INDEX IF NOT EXISTS entries_late ON entries (entry) WHERE position != entry;
"""


def create_tables(connection: sqlite3.Connection) -> None:
    database = Database(connection, execute_plugins=False)
    for name, (columns, key, indexes) in TABLES.items():
        sql = database.create_table_sql(name, columns, pk=key if len(key) > 1 else key[0], if_not_exists=True)
        # Otherwise a key of several columns is a second tree to insert into.
        database.execute(f"{sql.strip().removesuffix(';')} WITHOUT ROWID" if len(key) > 1 else sql)
        for indexed in indexes:
            database.table(name).create_index(indexed, if_not_exists=True)
    database.executescript(PARTIAL_INDEXES)
