"""The journal in eventsourcing's table. Its notification log is the order of the rows."""

import sys
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING, Any

from ledger.errors import Damaged
from ledger.journal.encoding import encode
from ledger.journal.entry import CHAIN, JOURNAL, NO_HASH, Entry, Head, group, hash_in
from ledger.journal.row import EventRow, as_stored
from ledger.journal.secret import SECRET, Secret
from ledger.store.bulk import VALUES_A_STATEMENT, query_each
from ledger.store.connection import Connection
from ledger.store.histories import History, fetch_histories, fetch_history_until
from ledger.store.index import HEAD, Index, Touch, range_of, touches_of
from ledger.store.snapshots import Snapshots

if TYPE_CHECKING:
    from eventsourcing.persistence import ApplicationRecorder

PAGE = 2000
# Each is one more condition, and SQLite allows a statement fewer than 1,000.
ENTRIES_A_STATEMENT = 500

# Steps from one id to the next through the primary key, so that long histories cost nothing.
IDS_IN_RANGE = """
WITH RECURSIVE ids(id) AS (
    SELECT min(originator_id) FROM stored_events WHERE originator_id >= ?
    UNION ALL
    SELECT (SELECT min(originator_id) FROM stored_events WHERE originator_id > id) FROM ids WHERE id < ?
)
SELECT id FROM ids WHERE id < ? LIMIT ?
"""

# One statement, so that no save can come between its parts. It fails if a cache's table is misshapen.
HEAD_AND_MARKS = """
SELECT originator_version, topic, state,
    (SELECT max(subject) FROM cache_touches WHERE subject > ? AND subject < ? AND entry = 0 AND version = 0),
    (SELECT count(*) FROM cache_open WHERE aggregate = ? AND until_day IS NULL),
    (SELECT 1 FROM cache_snapshots AS s ORDER BY s.originator_id, s.originator_version, s.topic, s.state LIMIT 0)
FROM stored_events WHERE originator_id = ? ORDER BY originator_version DESC LIMIT 1
"""

ENDS_OF_ENTRIES = f"""
WITH wanted(number) AS (VALUES {{{{}}}})
SELECT number,
    (SELECT {{position}} FROM stored_events WHERE originator_id = '{JOURNAL}' AND originator_version = number),
    (SELECT {{position}} FROM stored_events WHERE originator_id = '{CHAIN}' AND originator_version = number)
FROM wanted
"""
ROWS_OF_ENTRY = f"""
SELECT originator_id, originator_version, topic, state FROM stored_events WHERE {{position}}
    BETWEEN (SELECT {{position}} FROM stored_events WHERE originator_id = '{JOURNAL}' AND originator_version = ?)
    AND (SELECT {{position}} FROM stored_events WHERE originator_id = '{CHAIN}' AND originator_version = ?)
ORDER BY {{position}}
"""
ROWS_OF_IDS = """
WITH wanted(id) AS (VALUES {})
SELECT id, originator_version, topic, state FROM wanted CROSS JOIN stored_events WHERE originator_id = id
"""
FIRST_IDS = """
WITH wanted(prefix) AS (VALUES {})
SELECT prefix, (SELECT min(originator_id) FROM stored_events WHERE originator_id >= prefix) FROM wanted
"""


class Store:
    def __init__(self, connection: Connection, *, is_distant: bool = False) -> None:
        self.connection = connection
        # Whether each statement is a trip to PostgreSQL.
        self.is_distant = is_distant
        self.snapshots = Snapshots(connection)
        self.index = Index(connection)

    @cached_property
    def events(self) -> "ApplicationRecorder":
        """Made when it is first needed, since on a server that takes three statements."""
        return self.connection.journal()

    def close(self) -> None:
        self.connection.close()

    def head(self, at: int | None = None) -> Head:
        """Of the last entry, or of the last one up to `at`."""
        rows = self.connection.query(
            f"SELECT {', '.join(EventRow._fields)} FROM stored_events WHERE originator_id = ?"
            " AND originator_version <= ? ORDER BY originator_version DESC LIMIT 1",
            CHAIN,
            sys.maxsize if at is None else at,
        )
        return Head(rows[0][1], hash_in(EventRow._make(rows[0]))) if rows else Head(0, NO_HASH)

    def holds(self, head: Head) -> bool:
        """Whether it has that entry, and so every entry before it."""
        return self.head(head.number) == head

    def heads(self, first: int) -> list[Head]:
        """Of each entry from that one on."""
        rows = self.connection.query(
            f"SELECT {', '.join(EventRow._fields)} FROM stored_events WHERE originator_id = ?"
            " AND originator_version >= ? ORDER BY originator_version",
            CHAIN,
            first,
        )
        return [Head(row[1], hash_in(EventRow._make(row))) for row in rows]

    def indexed_head(self) -> Head | None:
        """The last entry's head, or None unless the caches are usable and reach it."""
        rows = self.connection.probe(HEAD_AND_MARKS, *range_of(HEAD), HEAD, CHAIN)
        if not rows:
            return None if rows is None else Head(0, NO_HASH)
        number, topic, state, touches_mark, open_mark, _ = rows[0]
        head = Head(number, hash_in(EventRow(CHAIN, number, topic, state)))
        return head if open_mark and touches_mark == HEAD + head.hash else None

    def length(self) -> int:
        """How many entries there seem to be, even in a damaged store."""
        return int(
            self.connection.query("SELECT count(*) FROM stored_events WHERE originator_id = ?", CHAIN)[0][0]
        )

    def entry(self, number: int) -> Entry:
        rows = self.connection.query(ROWS_OF_ENTRY.format(position=self.connection.POSITION), number, number)
        if not rows:
            raise Damaged(f"Entry {number} is missing.", entry=number, cited=True)
        return next(group(map(EventRow._make, rows), number))

    def entries_numbered(self, numbers: Collection[int]) -> dict[int, Entry]:
        """Entries that need not be next to each other, in two statements for each few hundred."""
        wanted = sorted(set(numbers))
        found: dict[int, Entry] = {}
        for start in range(0, len(wanted), ENTRIES_A_STATEMENT):
            found.update(
                (entry.number, entry)
                for entry in self._some_entries(wanted[start : start + ENTRIES_A_STATEMENT])
            )
        return found

    def _some_entries(self, numbers: list[int]) -> Iterator[Entry]:
        # In one statement, as a join on ranges, PostgreSQL would go through the whole journal for each entry.
        position = self.connection.POSITION
        ends = sorted(query_each(self.connection, ENDS_OF_ENTRIES.format(position=position), numbers))
        for number, first, last in ends:
            if first is None or last is None or first > last:
                raise Damaged(f"Entry {number} is missing.", entry=number, cited=True)
        ranges = " OR ".join([f"{position} BETWEEN ? AND ?"] * len(ends))
        rows = self.connection.query(
            f"SELECT {position}, {', '.join(EventRow._fields)} FROM stored_events WHERE {ranges} ORDER BY +{position}",
            *(end for _, *both in ends for end in both),
        )
        positions = [row[0] for row in rows]
        for number, first, last in ends:
            own = rows[bisect_left(positions, first) : bisect_right(positions, last)]
            yield next(group((EventRow._make(row[1:]) for row in own), number))

    def entries(self, first: int = 1, last: int | None = None) -> Iterator[Entry]:
        start = self._position(JOURNAL, first) if first > 1 else None
        stop = self._position(CHAIN, last) if last is not None else None
        return group(self.rows(start, stop), first)

    def secret(self, digest: str) -> Secret | None:
        return self.secrets([digest]).get(digest)

    def secrets(self, digests: Iterable[str]) -> dict[str, Secret]:
        """Those of these that the store has, by digest."""
        rows = query_each(self.connection, ROWS_OF_IDS, (f"{SECRET}:{digest}" for digest in digests))
        return {row[0].partition(":")[2]: Secret.from_row(EventRow._make(row)) for row in rows}

    def digests_with(self, text: str) -> list[str]:
        """Of every secret whose value holds this text, and perhaps of a few more."""
        sql = f"""SELECT originator_id, state FROM stored_events WHERE originator_id > ? AND originator_id < ?
            ORDER BY originator_id LIMIT {VALUES_A_STATEMENT}"""
        (after, end), stored = range_of(f"{SECRET}:"), encode(text)[1:-1]
        found: list[str] = []
        while rows := self.connection.query(sql, after, end):
            found += (key.partition(":")[2] for key, state in rows if stored in state)
            after = rows[-1][0]
        return found

    def histories(self, ids: Collection[str], at: int | None, *, recent: bool = False) -> dict[str, History]:
        """What it takes to load these aggregates. See `fetch_histories`."""
        return fetch_histories(self.connection, ids, at, recent=recent)

    def history_until(self, aggregate_id: str, version: int) -> History:
        """What it takes to load an aggregate at a version that is stored."""
        return fetch_history_until(self.connection, aggregate_id, version)

    def in_use(self, prefixes: Iterable[str]) -> dict[str, bool]:
        """For each prefix, whether any id starts so."""
        rows = query_each(self.connection, FIRST_IDS, prefixes)
        return {prefix: isinstance(first, str) and first.startswith(prefix) for prefix, first in rows}

    def ids(self, prefix: str, limit: int = -1) -> list[str]:
        _, end = range_of(prefix)
        rows = self.connection.query(IDS_IN_RANGE, prefix, end, end, sys.maxsize if limit < 0 else limit)
        return [row[0] for row in rows]

    def events_under(self, prefix: str, last: int) -> list[EventRow]:
        """Those of each aggregate whose id starts so, up to that entry."""
        rows = self.connection.query(
            f"SELECT {', '.join(EventRow._fields)} FROM stored_events WHERE originator_id >= ? AND originator_id < ?"
            f" AND +{self.connection.POSITION} <= ? ORDER BY originator_id, originator_version",
            *range_of(prefix),
            self._position(CHAIN, last),
        )
        return list(map(EventRow._make, rows))

    def version_after(self, aggregate: str, entry: int) -> int:
        """As `Index.version_at`, but from the journal itself."""
        position = self.connection.POSITION
        rows = self.connection.query(
            f"SELECT originator_version FROM stored_events WHERE originator_id = ? AND +{position} <="
            f" (SELECT {position} FROM stored_events WHERE originator_id = ? AND originator_version = ?)"
            " ORDER BY originator_version DESC LIMIT 1",
            aggregate,
            CHAIN,
            entry,
        )
        return int(rows[0][0]) if rows else 0

    def append(self, entries: Sequence[Entry], touches: Iterable[Touch] | None = None) -> None:
        """`touches` are those of the entries, if the caller has them at hand."""
        with self.connection.transaction(commit=True):
            self.connection.mark_rules()
            for start in range(0, len(entries), PAGE):
                self.events.insert_events(
                    as_stored([row for entry in entries[start : start + PAGE] for row in entry.rows()])
                )
            self.index.add(touches_of(entries) if touches is None else touches, entries[-1].head)

    def check_tail(self) -> None:
        """Nothing may be built on a last entry that is cut short or altered."""
        if number := self.head().number:
            for entry in self.entries(number):
                if not entry.follows(self.head(number - 1).hash):
                    raise Damaged(f"Entry {number} does not match its hash.", entry=number, cited=True)

    def _position(self, aggregate: str, number: int) -> int:
        rows = self.connection.query(
            f"SELECT {self.connection.POSITION} FROM stored_events"
            " WHERE originator_id = ? AND originator_version = ?",
            aggregate,
            number,
        )
        if not rows:
            raise Damaged(f"Entry {number} is missing.", entry=number, cited=True)
        return int(rows[0][0])

    def rows(self, start: int | None = None, stop: int | None = None) -> Iterator[EventRow]:
        """The notification log, read with plain SQL: the library's objects cost more than the rows do."""
        return map(partial(tuple.__new__, EventRow), chain.from_iterable(self._pages(start, stop)))

    def _pages(self, start: int | None, stop: int | None) -> Iterator[list[Any]]:
        query, position = self.connection.query, self.connection.POSITION
        span = f"FROM stored_events WHERE {position} BETWEEN ? AND ? ORDER BY {position}"
        first, last = -sys.maxsize if start is None else start, sys.maxsize if stop is None else stop
        while True:
            page = query(f"SELECT {', '.join(EventRow._fields)} {span} LIMIT {PAGE}", first, last)
            yield page
            if len(page) < PAGE or not (
                after := query(f"SELECT {position} {span} LIMIT 1 OFFSET {PAGE}", first, last)
            ):
                return
            first = after[0][0]
