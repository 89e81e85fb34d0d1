"""Stored entries up to some point, unsaved ones after them, and the aggregates held over both."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from ledger.engine.aggregate import Aggregate, class_of
from ledger.engine.loading import Loader, snapshot_is_due, snapshot_of
from ledger.journal.entry import Entry, Header
from ledger.journal.row import EventRow, as_stored
from ledger.journal.secret import Secret
from ledger.store.index import Touch, subjects_of
from ledger.store.store import Store

MOST_HELD_IN_THE_PAST = 5000


def _outside_an_action(event: EventRow) -> None:
    raise RuntimeError(f"{event.topic} was triggered outside an action.")


def tracks_openness(kind: type[Aggregate]) -> bool:
    return kind.open_until is not Aggregate.open_until


class Timeline:
    """With `at` None it follows the store's head, so the caller must hold a transaction."""

    def __init__(self, store: Store, at: int | None = None) -> None:
        self.store = store
        self.loader = Loader(store, at)
        self.head = store.head(at)
        self.stored = self.head.number
        self.unsaved: list[Entry] = []
        # The latest of those, for each action.
        self.last_unsaved: dict[str, Entry] = {}
        self.on_event: Callable[[EventRow], None] = _outside_an_action
        self._held: dict[str, Aggregate] = {}
        self._secrets: dict[str, Secret] = {}
        self._touches: dict[str, list[Touch]] = {}

    def hold(self, aggregate_id: str) -> Aggregate:
        aggregate = self._held.get(aggregate_id)
        if aggregate is None:
            aggregate = self._held[aggregate_id] = self.loader.load(aggregate_id)
            aggregate.notify(lambda event: self.on_event(event))
        return aggregate

    def forget(self, events: Iterable[EventRow]) -> None:
        """Drop the aggregates of these events, to be loaded afresh."""
        for event in events:
            self._held.pop(event.originator_id, None)

    def ids(self, prefix: str, limit: int = -1) -> list[str]:
        fresh = (key for key in (*self._held, *self.loader.events.unsaved) if key.startswith(prefix))
        return sorted({*self.store.ids(prefix, limit), *fresh})

    def open_ids(self, prefix: str, day: int) -> list[str]:
        if self.loader.at is not None:
            return self.ids(prefix)
        candidates = {*self.store.index.open_on(day), *self._held, *self.loader.events.unsaved}
        return sorted(key for key in candidates if key.startswith(prefix))

    def secret(self, digest: str) -> Secret | None:
        return self._secrets.get(digest) or self.store.secret(digest)

    def remember(self, secret: Secret) -> None:
        self._secrets[secret.digest] = secret

    def entry(self, number: int) -> Entry:
        return self.store.entry(number) if number <= self.stored else self.unsaved[number - self.stored - 1]

    def touching(self, subject: str, after: int) -> Iterator[int]:
        yield from self.store.index.touching(subject, after, self.stored)
        yield from (number for _, number, _ in self._touches.get(subject, ()) if number > after)

    def add(self, entry: Entry, header: Header) -> None:
        """Take in a new entry, whose events the held aggregates have applied already."""
        self.unsaved.append(entry)
        self.head = entry.head
        self.loader.events.insert_events(as_stored(entry.events))
        if due := {event.originator_id for event in entry.events if snapshot_is_due(event)}:
            self.loader.snapshots.insert_events([snapshot_of(self.hold(key)) for key in due])
        for subject, version in subjects_of(entry, header).items():
            self._touches.setdefault(subject, []).append((subject, entry.number, version))
        self.last_unsaved[header.action] = entry

    def advance(self, entry: Entry) -> None:
        """Move a timeline of the past over the next stored entry."""
        self.loader.at = self.stored = entry.number
        self.head = entry.head
        self._secrets.clear()
        if len(self._held) > MOST_HELD_IN_THE_PAST:
            self._held.clear()

    def save(self) -> None:
        if not self.unsaved:
            return
        if self.loader.at is not None:
            raise RuntimeError("The past cannot be saved over.")
        written = self.loader.events.unsaved
        self.store.append(self.unsaved, chain.from_iterable(self._touches.values()))
        self.store.snapshots.insert_events(
            [row for rows in self.loader.snapshots.unsaved.values() for row in rows]
        )
        self.store.index.mark_open(
            {key: self.hold(key).open_until() for key in written if tracks_openness(class_of(key))}
        )
        self.stored = self.head.number
        self.last_unsaved.clear()
        for pending in (self.unsaved, written, self.loader.snapshots.unsaved, self._touches, self._secrets):
            pending.clear()
