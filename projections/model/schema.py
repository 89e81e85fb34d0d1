"""The read model's tables. Only a rebuild imports this, since sqlite-utils is slow to load."""

import sqlite3

from sqlite_utils import Database

TABLES: dict[str, tuple[dict[str, type], tuple[str, ...], list[list[str]]]] = {
    "progress": ({"edition": str, "entry": int, "hash": str}, ("edition",), []),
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
            "happened": str,
            "corrects": int,
            "overruled": str,
            "declared": int,
            "secrets": int,
            "undone_by": int,
            "headline": str,
            "search": str,
        },
        ("entry",),
        [["day"], ["on_day"], ["in_session"], ["action"]],
    ),
    "mentions": ({"ref": str, "entry": int}, ("ref", "entry"), [["entry"]]),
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
        },
        ("holder", "entry", "line"),
        [],
    ),
}


def create_tables(connection: sqlite3.Connection) -> None:
    database = Database(connection, execute_plugins=False)
    for name, (columns, key, indexes) in TABLES.items():
        table = database.table(name)
        table.create(columns, pk=key if len(key) > 1 else key[0], if_not_exists=True)
        for indexed in indexes:
            table.create_index(indexed, if_not_exists=True)
