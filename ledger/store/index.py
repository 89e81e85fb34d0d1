"""A cache of which entry read or wrote which aggregate, and of which aggregates are still open."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ledger.journal.entry import Entry, Head
from ledger.store.connection import Connection

# Besides aggregates, a subject can be a link to an earlier entry, such as "undoes:12".
LINKS = ("within", "corrects", "undoes")
HEAD = "head:"

Touch = tuple[str, int, int]


def touches_of(entry: Entry) -> list[Touch]:
    """Each subject, the entry's number, and the version at which the entry left that subject."""
    header = entry.header
    versions = dict(header.reads)
    versions.update((str(event.originator_id), event.originator_version) for event in entry.events)
    for link in LINKS:
        if (other := getattr(header, link)) is not None:
            versions[f"{link}:{other}"] = 0
    return [(subject, entry.number, version) for subject, version in versions.items()]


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

    def add(self, entries: Sequence[Entry]) -> None:
        rows = [touch for entry in entries for touch in touches_of(entry)]
        with self.connection.transaction(commit=True) as cursor:
            # Each table carries its own mark, so that emptying either one is noticed.
            cursor.execute("DELETE FROM cache_touches WHERE subject > ? AND subject < ?", [HEAD, HEAD + "z"])
            cursor.execute("INSERT INTO cache_open VALUES (?, NULL) ON CONFLICT DO NOTHING", [HEAD])
            rows.append((HEAD + entries[-1].hash, 0, 0))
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
            after = rows[-1][0]

    def fingerprint(self, until: int) -> int:
        with self.connection.transaction(commit=False) as cursor:
            cursor.execute(
                "SELECT subject, entry, version FROM cache_touches WHERE entry BETWEEN 1 AND ?", [until]
            )
            return fingerprint(map(tuple, cursor))


def fingerprint(touches: Iterable[tuple[object, ...]]) -> int:
    """The same for the same rows in any order, within one process."""
    return sum(hash(repr(touch)) for touch in touches)
