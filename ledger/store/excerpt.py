"""A run of entries fetched ahead, so that going through them takes a few statements, not dozens for each."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from ledger.journal.entry import Entry, Head
from ledger.journal.row import EventRow
from ledger.journal.secret import Secret
from ledger.store.histories import History
from ledger.store.index import LINKS, Index, touches_of
from ledger.store.store import Store


class _ExcerptIndex(Index):
    def __init__(self, store: Store, entries: list[Entry], head: int) -> None:
        super().__init__(store.connection)
        self.first, self.last, self.head = entries[0].number, entries[-1].number, head
        self._touches: dict[str, list[int]] = defaultdict(list)
        for subject, number, _ in touches_of(entries):
            self._touches[subject].append(number)
        self._links = self.links_to(range(self.first, self.last + 1))
        self._open: dict[str, tuple[int, list[str]]] = {}

    def touching(self, subject: str, after: int, until: int) -> Iterator[int]:
        if subject.partition(":")[0] in LINKS and subject in self._links and until <= self.head:
            return (number for number in self._links[subject] if after < number <= until)
        if self.first - 1 <= after and until <= self.last:
            return (number for number in self._touches[subject] if after < number <= until)
        return super().touching(subject, after, until)

    def maybe_open_after(self, entry: int, prefix: str, day: int) -> list[str]:
        if not self.first - 1 <= entry <= self.last:
            return super().maybe_open_after(entry, prefix, day)
        if prefix not in self._open or day < self._open[prefix][0]:
            self._open[prefix] = day, super().maybe_open_after(self.first - 1, prefix, day)
        return [*self._open[prefix][1], *(key for key in self._touches if key.startswith(prefix))]


class Excerpt(Store):
    """For reading, up to entry `head`. It gives the store's own answers, and asks it for whatever it lacks."""

    def __init__(self, store: Store, first: int, last: int, head: int) -> None:
        super().__init__(store.connection)
        self.first, self.last = first, last
        self.held = list(store.entries_numbered(range(first, last + 1)).values())
        self.index = _ExcerptIndex(store, self.held, head)
        self._before = store.head(first - 1)
        self._secrets: dict[str, Secret | None] = {
            secret.digest: secret for entry in self.held for secret in entry.secrets
        }
        self._in_use: dict[str, bool] = {}
        self._ids: dict[tuple[str, int], list[str]] = {}
        # Each aggregate as it was before the first entry, and its events from then on.
        self._earlier: dict[str, History] = {}
        self._events: dict[str, list[tuple[int, EventRow]]] = defaultdict(list)
        for entry in self.held:
            for row in entry.events:
                self._events[row.originator_id].append((entry.number, row))

    def fetch(self, aggregate_ids: Iterable[str]) -> None:
        """Get these aggregates ahead of their use."""
        missing = {key for key in aggregate_ids if key not in self._earlier}
        self._earlier.update(super().histories(missing, self.first - 1))

    def histories(self, ids: Collection[str], at: int | None, *, recent: bool = False) -> dict[str, History]:
        if at is None or not self.first - 1 <= at <= self.last:
            return super().histories(ids, at, recent=recent)
        self.fetch(ids)
        found = {}
        for key in ids:
            snapshots, events = self._earlier[key]
            since = (row for number, row in self._events[key] if number <= at)
            found[key] = History(snapshots, [*events, *since])
        return found

    def head(self, at: int | None = None) -> Head:
        if at is None or not self.first - 1 <= at <= self.last:
            return super().head(at)
        return self._before if at < self.first else self.entry(at).head

    def entry(self, number: int) -> Entry:
        return self.held[number - self.first] if self.first <= number <= self.last else super().entry(number)

    def secret(self, digest: str) -> Secret | None:
        if digest not in self._secrets:
            self._secrets[digest] = super().secret(digest)
        return self._secrets[digest]

    def in_use(self, prefixes: Iterable[str]) -> dict[str, bool]:
        if unknown := set(prefixes) - self._in_use.keys():
            self._in_use.update(super().in_use(unknown))
        return self._in_use

    def ids(self, prefix: str, limit: int = -1) -> list[str]:
        if (prefix, limit) not in self._ids:
            self._ids[prefix, limit] = super().ids(prefix, limit)
        return self._ids[prefix, limit]
