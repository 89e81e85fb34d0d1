"""A cache of which entry read or wrote which aggregate, and of which aggregates are still open."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from itertools import chain

from ledger.journal.entry import CHAIN, Entry, Head, Header
from ledger.store.bulk import query_each
from ledger.store.connection import Connection

# Besides aggregates, a subject can be a link to an earlier entry, such as "undoes:12".
LINKS = ("within", "corrects", "undoes")
HEAD = "head:"
# Keeps a sum over any number of rows within the database's integers.
LOW_BITS = 2**31 - 1
TOUCHES_A_PAGE = 40_000
MOST_SUMS = 2000

Touch = tuple[str, int, int]


def range_of(prefix: str) -> tuple[str, str]:
    """The bounds of the ids that start so."""
    return prefix, prefix + "\U0010ffff"


def subjects_of(entry: Entry, header: Header | None = None) -> dict[str, int]:
    """Each subject that an entry touched, and the version at which it left it."""
    header = header or entry.header
    versions = {**header.reads}
    for key, version, _, _ in entry.events:
        versions[key] = version
    if header.within or header.corrects or header.undoes:
        versions.update((f"{link}:{other}", 0) for link in LINKS if (other := getattr(header, link)))
    return versions


def touches_of(entries: Iterable[Entry]) -> list[Touch]:
    return [
        (subject, entry.number, version)
        for entry in entries
        for subject, version in subjects_of(entry).items()
    ]


def _weighed(sums: Iterable[tuple[str, int]]) -> int:
    """One number for many subjects' sums. It is the same in any order, in any parts, and in any process."""
    return sum(int.from_bytes(sha256(subject.encode()).digest()) * part for subject, part in sums)


class Fingerprint:
    """What some entries should add to `Index.fingerprint`."""

    def __init__(self) -> None:
        self._total = 0
        # By subject. They are weighed only now and then, since most entries touch the same few.
        self._sums: defaultdict[str, int] = defaultdict(int)

    def add(self, entry: Entry, header: Header) -> None:
        sums, number = self._sums, entry.number
        for subject, version in subjects_of(entry, header).items():
            sums[subject] += (number * (version + 1)) & LOW_BITS
        if len(sums) > MOST_SUMS:
            self.total()

    def total(self) -> int:
        self._total += _weighed(self._sums.items())
        self._sums.clear()
        return self._total


class Index:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def reset(self) -> None:
        self.connection.make_cache(
            "cache_touches", "subject TEXT, entry INTEGER, version INTEGER, PRIMARY KEY (subject, entry)"
        )
        self.connection.make_cache(
            "cache_open", "aggregate TEXT PRIMARY KEY, until_day INTEGER", indexed="until_day"
        )

    def reaches(self, head: Head) -> bool:
        probe = self.connection.probe
        touched = probe("SELECT entry, version FROM cache_touches WHERE subject = ?", HEAD + head.hash)
        opened = probe("SELECT until_day FROM cache_open WHERE aggregate = ?", HEAD)
        if touched is None or opened is None:
            return False
        return head.number == 0 or bool(touched and opened)

    def add(self, touches: Iterable[Touch], head: Head) -> None:
        with self.connection.transaction(commit=True) as cursor:
            # Each table carries its own mark, so that emptying either one is noticed.
            cursor.execute("DELETE FROM cache_touches WHERE subject > ? AND subject < ?", [HEAD, HEAD + "z"])
            cursor.execute("INSERT INTO cache_open VALUES (?, NULL) ON CONFLICT DO NOTHING", [HEAD])
            rows = chain(touches, [(HEAD + head.hash, 0, 0)])
            cursor.executemany("INSERT INTO cache_touches VALUES (?, ?, ?)", rows)

    def mark_open(self, until: Mapping[str, int | None]) -> None:
        with self.connection.transaction(commit=True) as cursor:
            cursor.executemany("DELETE FROM cache_open WHERE aggregate = ?", [(key,) for key in until])
            cursor.executemany(
                "INSERT INTO cache_open VALUES (?, ?)", [row for row in until.items() if row[1] is not None]
            )

    def open_on(self, day: int) -> dict[str, int]:
        rows = self.connection.query("SELECT aggregate, until_day FROM cache_open WHERE until_day >= ?", day)
        return {row[0]: row[1] for row in rows}

    def open_if_at(self, entry: int, day: int) -> list[str] | None:
        """Those that are open on that day, or None if the journal has gone past that entry."""
        rows = self.connection.query(
            "SELECT aggregate FROM cache_open WHERE until_day >= ? UNION ALL"
            " SELECT NULL FROM stored_events WHERE originator_id = ? AND originator_version = ?",
            day,
            CHAIN,
            entry + 1,
        )
        found = [row[0] for row in rows]
        return None if None in found else found

    def maybe_open_after(self, entry: int, prefix: str, day: int) -> list[str]:
        """Those that existed after that entry, and either are still open on that day or have changed since."""
        rows = self.connection.query(
            "SELECT subject FROM cache_touches WHERE subject >= ? AND subject < ? AND version > 0"
            " GROUP BY subject HAVING min(entry) <= ? AND (max(entry) > ?"
            " OR subject IN (SELECT aggregate FROM cache_open WHERE until_day >= ?))",
            *range_of(prefix),
            entry,
            entry,
            day,
        )
        return [row[0] for row in rows]

    def version_at(self, aggregate: str, entry: int) -> int:
        rows = self.connection.query(
            "SELECT version FROM cache_touches WHERE subject = ? AND entry <= ? ORDER BY entry DESC LIMIT 1",
            aggregate,
            entry,
        )
        return int(rows[0][0]) if rows else 0

    def touching(self, subject: str, after: int, until: int) -> Iterator[int]:
        while rows := self.connection.query(
            "SELECT entry FROM cache_touches WHERE subject = ? AND entry > ? AND entry <= ?"
            " ORDER BY entry LIMIT 100",
            subject,
            after,
            until,
        ):
            yield from (row[0] for row in rows)
            if len(rows) < 100:
                return
            after = rows[-1][0]

    def links_to(self, numbers: Iterable[int]) -> dict[str, list[int]]:
        """For each kind of link to each of these entries, such as "undoes:12", the entries that have it."""
        found: dict[str, list[int]] = {f"{link}:{number}": [] for number in numbers for link in LINKS}
        sql = """WITH wanted(id) AS (VALUES {})
            SELECT id, entry FROM wanted CROSS JOIN cache_touches WHERE subject = id ORDER BY entry"""
        for subject, number in query_each(self.connection, sql, found):
            found[subject].append(number)
        return found

    def fingerprint(self, last: int) -> int:
        """Of the rows of the entries up to that one. The database does most of the sum."""
        rest = "FROM cache_touches WHERE (subject, entry) >= (?, ?)"
        total, start = 0, ("", 0)
        # A page at a time, so that no statement keeps a writer waiting.
        while True:
            sql = f"SELECT subject, entry {rest} ORDER BY subject, entry LIMIT 1 OFFSET {TOUCHES_A_PAGE}"
            following = self.connection.query(sql, *start)
            end = tuple(following[0]) if following else (range_of("")[1], 0)
            sql = f"""SELECT subject, sum((entry * (version + 1)) & {LOW_BITS}) {rest}
                AND (subject, entry) < (?, ?) AND +entry BETWEEN 1 AND ? GROUP BY subject"""
            rows = self.connection.query(sql, *start, *end, last)
            total += _weighed((subject, int(part or 0)) for subject, part in rows)
            if not following:
                return total
            start = end
