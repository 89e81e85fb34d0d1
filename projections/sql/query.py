"""A user's query, run on a copy in memory of just the tables that it reads."""

import math
import re
import sqlite3
from contextlib import closing
from itertools import count
from time import monotonic
from typing import Any

from sqlite_utils import Database

from ledger.errors import BadInput, did_you_mean
from ledger.journal.encoding import utf8
from projections.documents.answer import Answer, report_of
from projections.documents.tables import Column, Kind, Table
from projections.documents.templates import say
from projections.documents.text import counted, join
from projections.reports.scope import Scope
from projections.sql.tables import create_tables, fill, published

MOST_ROWS = 1_000_000
SECONDS = 10
STEPS_BETWEEN_CHECKS = 1000
READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)
DESCRIBING = ("table_info", "table_xinfo", "table_list")


def _only_reading(action: int, subject: str | None, *_: object) -> int:
    # SQLite asks about its own schema when it first sets up a function such as json_each.
    own = action == sqlite3.SQLITE_UPDATE and subject == "sqlite_master"
    allowed = action in READING or own or (action == sqlite3.SQLITE_PRAGMA and subject in DESCRIBING)
    return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY


def run_query(scope: Scope, sql: str, seconds: int = SECONDS) -> Answer:
    """The time limit is for the query itself. Copying the tables comes first, and always ends."""
    utf8(sql)
    with closing(Database(memory=True, execute_plugins=False)) as database:
        create_tables(database)
        words = set(re.findall(r"\w+", sql.lower()))
        fill(database, scope, [name for name in published() if name in words])
        names, rows = _fetch(database.conn, sql, seconds)
    keys = _distinct(names)
    found = [dict(zip(keys, map(_portable, row), strict=True)) for row in rows]
    columns = [
        Column(
            key, Kind.TEXT if any(isinstance(row[key], str) for row in found) else Kind.NUMBER, heading=key
        )
        for key in keys
    ]
    return report_of("", [Table("rows", columns, found)], {"columns": keys}, if_empty="No rows.")


def _fetch(db: sqlite3.Connection, sql: str, seconds: int) -> tuple[list[str], list[Any]]:
    db.execute("PRAGMA query_only = ON")
    db.set_authorizer(_only_reading)
    start = monotonic()
    # This also lets Python see Ctrl-C, which it does only while it is running.
    db.set_progress_handler(lambda: monotonic() - start > seconds, STEPS_BETWEEN_CHECKS)
    try:
        cursor = db.execute(sql)
        rows = cursor.fetchmany(MOST_ROWS + 1)
    except (sqlite3.Error, ValueError) as error:
        if str(error) != "interrupted":
            raise _explained(str(error)) from None
        if monotonic() - start <= seconds:
            raise KeyboardInterrupt from None
        raise BadInput(
            f"The query was stopped after {counted(seconds, 'second')}.",
            say("If it does have an end, give it longer with --seconds."),
        ) from None
    if cursor.description is None:
        raise BadInput("That is not a query.", 'For example: campaign sql "select * from payments".')
    if len(rows) > MOST_ROWS:
        raise BadInput(
            f"The query gives more than {MOST_ROWS:,} rows.", say("Add a LIMIT, or use `export sqlite`.")
        )
    return [column[0] for column in cursor.description], rows


def _explained(problem: str) -> BadInput:
    if re.search("not authorized|authorization denied|readonly|may not be modified", problem):
        return BadInput(say("`@sql` only reads."), say("To change the record, use `undo` or --corrects."))
    missing, _, name = problem.partition(": ")
    hint = None
    if missing == "no such table":
        hint = did_you_mean(name, published())
    elif missing == "no such column":
        hint = did_you_mean(
            name.rpartition(".")[2], {key for table in published().values() for key in table.columns}
        )
    listing = say("`sql` alone lists the tables and their columns.")
    return BadInput(
        f"The query cannot be run: {problem.removesuffix('.')}.", join(" ", (hint or "", listing))
    )


def _distinct(names: list[str]) -> list[str]:
    """A join may give two columns one name, and a JSON object would lose the first."""
    keys: list[str] = []
    for name in names:
        candidates = (f"{name}_{copy}" if copy > 1 else name for copy in count(1))
        keys.append(next(key for key in candidates if key not in keys))
    return keys


def _portable(value: Any) -> Any:
    """JSON has neither bytes nor infinity."""
    if isinstance(value, bytes):
        return value.hex()
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def table_list() -> Answer:
    rows = [{"table": name, "columns": list(table.columns)} for name, table in published().items()]
    return report_of("", [Table("tables", (Column("table"), Column("columns", Kind.LIST)), rows)])
