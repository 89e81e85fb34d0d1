"""On a server each statement is a wait. So a command that keeps asking is sent, at once, what it is likely to ask next.

That is every aggregate of the kinds that have few, with those that are open or were lately written.
It does not grow with the years, and whatever it lacks is asked for as usual.
"""

from collections.abc import Collection

from ledger.journal.entry import CHAIN
from ledger.journal.secret import SECRET
from ledger.store.histories import History
from ledger.store.index import range_of
from ledger.store.store import Store

# A command that asks no more often than this would gain nothing.
TRIPS_FIRST = 3
FEW, MOST_OPEN, RECENT_ROWS = 25, 200, 500

# A kind is the start of an id, such as "session:" or "purse:pc:".
_KIND = "coalesce(substring(originator_id from '^([^:]*:([a-z]+:){0,1})'), originator_id)"
# It walks from one id to the next, and leaps to the next kind once it has seen more than a few of one.
LIKELY = f"""
WITH RECURSIVE walk(id, kind, place) AS (
    SELECT '' COLLATE "C", '' COLLATE "C", 0
    UNION ALL
    SELECT next.id, next.kind, CASE WHEN next.kind = walk.kind THEN place + 1 ELSE 1 END FROM walk, LATERAL (
        SELECT originator_id AS id, {_KIND} AS kind FROM stored_events
        WHERE originator_id > CASE WHEN place > {FEW} THEN walk.kind || ? ELSE walk.id END
        ORDER BY originator_id LIMIT 1
    ) AS next
)
SELECT id, kind, place FROM walk WHERE place > 0
UNION ALL (SELECT aggregate, NULL, 0 FROM cache_open WHERE until_day > 0 ORDER BY until_day DESC LIMIT {MOST_OPEN})
UNION ALL (
    SELECT originator_id, NULL, 0 FROM stored_events WHERE notification_id <=
        (SELECT notification_id FROM stored_events WHERE originator_id = '{CHAIN}' AND originator_version = ?)
    ORDER BY notification_id DESC LIMIT {RECENT_ROWS}
)
"""


class ReadAhead:
    """The store's own answers as of entry `at`, or as of the newest."""

    def __init__(self, store: Store, at: int | None, *, recent: bool, wanted: bool = True) -> None:
        self.store, self.at, self.recent = store, at, recent
        self._may_read, self._trips = wanted and store.is_distant and bool(at), 0
        self._histories: dict[str, History] = {}
        # Every id but those of the crowded kinds. Until it has read ahead, all are as good as crowded.
        self._ids: list[str] = []
        self._crowded: tuple[str, ...] = ("",)

    def histories(self, ids: Collection[str]) -> dict[str, History]:
        if not all(map(self._knows, ids)):
            self._before_a_trip()
        unknown = [key for key in ids if not self._knows(key)]
        found = self.store.histories(unknown, self.at, recent=self.recent)
        return {key: found.get(key) or self._histories.get(key) or History([], []) for key in ids}

    def ids(self, prefix: str, limit: int) -> list[str]:
        self._before_a_trip()
        if prefix.startswith(self._crowded) or any(kind.startswith(prefix) for kind in self._crowded):
            return self.store.ids(prefix, limit)
        return [key for key in self._ids if key.startswith(prefix)][: None if limit < 0 else limit]

    def _knows(self, key: str) -> bool:
        return key in self._histories or not key.startswith(self._crowded)

    def _before_a_trip(self) -> None:
        self._trips += 1
        if self._may_read and self._trips > TRIPS_FIRST:
            self._may_read = False
            self._read()

    def _read(self) -> None:
        rows = self.store.connection.query(LIKELY, range_of("")[1], self.at)
        crowded = (f"{SECRET}:", *(kind for _, kind, place in rows if place > FEW))
        ids = sorted(key for key, kind, _ in rows if kind and not key.startswith(crowded))
        likely = {*ids, *(key for key, kind, _ in rows if not kind and not key.startswith(f"{SECRET}:"))}
        # The journal and the chain are no aggregates, and have no colon.
        self._histories = self.store.histories(
            [key for key in likely if ":" in key], self.at, recent=self.recent
        )
        self._ids, self._crowded = ids, crowded
