"""What it takes to load many aggregates as of one entry, fetched in one statement."""

from collections.abc import Collection
from typing import NamedTuple

from ledger.journal.entry import CHAIN
from ledger.journal.row import EventRow
from ledger.store.bulk import query_each
from ledger.store.connection import Connection
from ledger.store.snapshots import is_sound

# Three ways to find an aggregate's last version. The second walks back from its newest event.
NEWEST = "SELECT max(originator_version) FROM stored_events WHERE originator_id = id"
BY_JOURNAL = """SELECT originator_version FROM stored_events WHERE originator_id = id AND +{position} <=
    (SELECT {position} FROM stored_events WHERE originator_id = '{chain}' AND originator_version = ?)
    ORDER BY originator_version DESC LIMIT 1"""
BY_INDEX = "SELECT version FROM cache_touches WHERE subject = id AND entry <= ? ORDER BY entry DESC LIMIT 1"

HISTORIES = """
WITH wanted(id) AS (VALUES {{}}),
ends AS (SELECT id, ({last}) AS last FROM wanted),
spans AS (
    SELECT id, last, (
        SELECT originator_version FROM cache_snapshots WHERE originator_id = id AND originator_version <= last
        AND {usable} ORDER BY originator_version DESC LIMIT 1
    ) AS base FROM ends
)
SELECT id, originator_version, topic, state, 1 FROM spans CROSS JOIN cache_snapshots
    WHERE originator_id = id AND originator_version = base
UNION ALL
SELECT id, originator_version, topic, state, 0 FROM spans CROSS JOIN stored_events
    WHERE originator_id = id AND originator_version > coalesce(base, 0) AND originator_version <= last
"""


class History(NamedTuple):
    """An aggregate's latest snapshot, if it has one, and its events since, in any order."""

    snapshots: list[EventRow]
    events: list[EventRow]


def fetch_histories(
    connection: Connection, ids: Collection[str], at: int | None, *, recent: bool
) -> dict[str, History]:
    """As of entry `at`, or the newest. For a `recent` entry the journal is quick, so the index is not trusted."""
    if at is None:
        return _fetch(connection, ids, NEWEST)
    last = BY_JOURNAL.format(position=connection.POSITION, chain=CHAIN) if recent else BY_INDEX
    return _fetch(connection, ids, last, at)


def fetch_history_until(connection: Connection, aggregate_id: str, version: int) -> History:
    return _fetch(connection, [aggregate_id], "SELECT ?", version)[aggregate_id]


def _fetch(connection: Connection, ids: Collection[str], last: str, *bound: int) -> dict[str, History]:
    found = {key: History([], []) for key in ids}
    unsound = set()
    for key, version, topic, state, is_snapshot in query_each(
        connection, HISTORIES.format(last=last, usable="TRUE"), found, *bound
    ):
        row = EventRow(key, version, topic, state)
        if not is_snapshot:
            found[key].events.append(row)
        elif is_sound(row):
            found[key].snapshots.append(row)
        else:
            unsound.add(key)
    for key in unsound:
        found[key].events.clear()
    for key, version, topic, state, _ in query_each(
        connection, HISTORIES.format(last=last, usable="FALSE"), unsound, *bound
    ):
        found[key].events.append(EventRow(key, version, topic, state))
    return found
