"""Stored entries up to some point, unsaved ones after them, and the aggregates held over both."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain

from ledger.engine.aggregate import Aggregate, class_of
from ledger.engine.loading import Loader, snapshot_is_due, snapshot_of
from ledger.journal.entry import Entry, Head, Header
from ledger.journal.row import EventRow
from ledger.journal.secret import Secret
from ledger.store.index import Touch, subjects_of
from ledger.store.store import Store

# How many aggregates stay in memory from one entry, save or call to the next.
MOST_HELD = 5000


def _outside_an_action(event: EventRow) -> None:
    raise RuntimeError(f"{event.topic} was triggered outside an action.")


def tracks_openness(kind: type[Aggregate]) -> bool:
    return kind.open_until is not Aggregate.open_until


class Restatement:
    """G18: what later entries have shown about a moment of the past."""

    def __init__(self, states: Sequence[EventRow], entries: Mapping[int, Entry]) -> None:
        # Snapshots that stand in place of those aggregates' own states.
        self.states = states
        # The later entries that they come from, by number.
        self.entries = entries


class _Holder:
    """What held aggregates report to. It is handed on with them, so that none keeps an earlier timeline alive."""

    def __init__(self, timeline: "Timeline") -> None:
        self.timeline = timeline

    def record(self, event: EventRow) -> None:
        self.timeline.record(event)


class Timeline:
    """It sees no entry that is stored after it was made, so reading through it needs no lock.

    With `at` it is a timeline of the past, which is never saved. `head` saves looking that entry up.
    """

    def __init__(self, store: Store, at: int | None = None, *, head: Head | None = None) -> None:
        self.store = store
        self.is_past = at is not None
        self.head = head or store.head(at)
        self.stored = self.head.number
        self.loader = Loader(store, self.stored, recent=not self.is_past)
        self.unsaved: list[Entry] = []
        # The latest entry added for each action. Saving leaves it, since only the commit makes an entry safe.
        self.last_unsaved: dict[str, Entry] = {}
        # The first events of the next stored entry, if this is a day that passed within it.
        self.partway: Sequence[EventRow] = ()
        self.restatement: Restatement | None = None
        self.on_event: Callable[[EventRow], None] = _outside_an_action
        self._held: dict[str, Aggregate] = {}
        self._holder = _Holder(self)
        # The held aggregates that have applied an event which is in no entry yet.
        self._changing: set[str] = set()
        self._secrets: dict[str, Secret] = {}
        # What the store has answered. Only this timeline's own saves can change that for it.
        self._stored_ids: dict[tuple[str, int], list[str]] = {}
        self._in_use: dict[str, bool] = {}
        self._open: dict[tuple[str, int], list[str] | None] = {}
        self._touches: dict[str, list[Touch]] = {}

    def take_over(self, earlier: "Timeline") -> None:
        """Hold what an earlier timeline held, if it ended at the same entry and with nothing unsaved."""
        if earlier.head == self.head and not (earlier.unsaved or earlier._changing):
            self._held, earlier._held = earlier._held, {}
            self._holder, earlier._holder = earlier._holder, self._holder
            self._holder.timeline, earlier._holder.timeline = self, earlier
            self._stored_ids, self._in_use = earlier._stored_ids.copy(), earlier._in_use.copy()
            self._limit_held()

    def hold(self, aggregate_id: str) -> Aggregate:
        """The aggregate, loaded once and then kept up to date."""
        aggregate = self._held.get(aggregate_id)
        if aggregate is None:
            aggregate = self._held[aggregate_id] = self.loader.load(aggregate_id)
        aggregate.notify(self._holder.record)
        return aggregate

    def hold_all(self, aggregate_ids: Iterable[str]) -> list[Aggregate]:
        """As `hold` for each, with one trip to the store."""
        wanted = list(aggregate_ids)
        self._held.update(self.loader.load_all({key for key in wanted if key not in self._held}))
        return [self.hold(key) for key in wanted]

    def record(self, event: EventRow) -> None:
        """Hand a held aggregate's new event to the action in progress."""
        self.on_event(event)
        self._changing.add(event.originator_id)

    def forget(self, events: Iterable[EventRow]) -> None:
        """Drop the aggregates of these events, to be loaded afresh."""
        for event in events:
            self._held.pop(event.originator_id, None)
            self._changing.discard(event.originator_id)

    def ids(self, prefix: str, limit: int = -1) -> list[str]:
        """Those that start so and have an event. One that was made after this timeline's head loads blank."""
        return sorted({*self._saved_ids(prefix, limit), *self._unsaved_ids(prefix)})

    def ids_ever(self, prefix: str, action: str) -> list[str]:
        """As `ids`, of a kind that only that action makes. It takes no longer for many unsaved entries."""
        return self.ids(prefix) if action in self.last_unsaved else self._saved_ids(prefix, -1)

    def _saved_ids(self, prefix: str, limit: int) -> list[str]:
        if (prefix, limit) not in self._stored_ids:
            self._stored_ids[prefix, limit] = self.loader.stored.ids(prefix, limit)
        return self._stored_ids[prefix, limit]

    def has_any(self, prefixes: Sequence[str], ask_too: Iterable[str] = ()) -> bool:
        """Whether some id's kind starts with one of these. A trip to the store settles `ask_too` as well, for later."""
        if not self._in_use.keys() >= set(prefixes):
            self._in_use.update(self.store.in_use({*prefixes, *ask_too}))
        if any(self._in_use[prefix] for prefix in prefixes):
            return True
        events, starts = self.loader.events, tuple(prefixes)
        unsaved = chain(events.kinds, self.loader.snapshots.kinds, self._changing.difference(events))
        return any(each.startswith(starts) for each in unsaved)

    def open_ids(self, prefix: str, day: int) -> list[str]:
        """Every aggregate that is open on that day, and perhaps a few that are not."""
        index, known = self.store.index, self._open
        if ("", day) not in known:
            known["", day] = None if self.is_past else index.open_if_at(self.stored, day)
        if known["", day] is None and (prefix, day) not in known:
            known[prefix, day] = index.maybe_open_after(self.stored, prefix, day)
        found = (key for key in known["", day] or known.get((prefix, day)) or () if key.startswith(prefix))
        return sorted({*found, *self._unsaved_ids(prefix)})

    def _unsaved_ids(self, prefix: str) -> Iterator[str]:
        pending = (each for each in (self.loader.events, self.loader.snapshots) if each.may_have(prefix))
        keys = chain(self._changing.difference(self.loader.events), *pending)
        return (key for key in keys if key.startswith(prefix))

    def secret(self, digest: str) -> Secret | None:
        return self._secrets.get(digest) or self.store.secret(digest)

    def words(self, digest: str) -> Secret | None:
        """A note's words, which are no secret from whoever has been told their digest by a step."""
        return self._secrets.get(digest) or self.store.secret(digest)

    def find_secrets(self, digests: Iterable[str]) -> dict[str, Secret]:
        """Those of these that exist, with one trip to the store. `secret` then finds them without another."""
        wanted = set(digests)
        self._secrets.update(self.store.secrets(digest for digest in wanted if digest not in self._secrets))
        return {
            digest: secret for digest in wanted if digest in self._secrets and (secret := self.secret(digest))
        }

    def on_trust(self, digests: list[str]) -> Entry | None:
        """See `View.on_trust`."""
        return None

    def remember(self, secret: Secret) -> None:
        self._secrets[secret.digest] = secret

    def entry(self, number: int) -> Entry:
        if self.restatement and number in self.restatement.entries:
            return self.restatement.entries[number]
        return self.store.entry(number) if number <= self.stored else self.unsaved[number - self.stored - 1]

    def entries(self, numbers: Sequence[int]) -> list[Entry]:
        """As `entry` for each, with one trip to the store."""
        found = self.store.entries_numbered([number for number in numbers if number <= self.stored])
        return [found.get(number) or self.entry(number) for number in numbers]

    def touching(self, subject: str, after: int) -> Iterator[int]:
        yield from self.store.index.touching(subject, after, self.stored)
        yield from (number for _, number, _ in self._touches.get(subject, ()) if number > after)

    def add(self, entry: Entry, header: Header) -> None:
        """Take in a new entry, whose events the held aggregates have applied already."""
        self.unsaved.append(entry)
        self.head = entry.head
        self._changing.difference_update(event.originator_id for event in entry.events)
        self.loader.events.add(entry.events)
        if due := {event.originator_id for event in entry.events if snapshot_is_due(event)}:
            self.loader.snapshots.add([snapshot_of(self.hold(key)) for key in due])
        for subject, version in subjects_of(entry, header).items():
            self._touches.setdefault(subject, []).append((subject, entry.number, version))
        self.last_unsaved[header.action] = entry

    def follow(self, entries: Iterable[Entry]) -> None:
        """Take in another timeline's unsaved entries, whose events nothing here has applied."""
        for entry in entries:
            self.forget(entry.events)
            self._secrets.update((secret.digest, secret) for secret in entry.secrets)
            self.add(entry, entry.header)

    def go_partway(self, events: Sequence[EventRow]) -> None:
        """Take in the start of the next entry, before anything has been held."""
        self.partway = events
        self.loader.events.add(events)

    def restate(self, restatement: Restatement | None) -> None:
        """Read the past as it is now known. Such a timeline is never added to."""
        if restatement:
            self.restatement = restatement
            self.forget(restatement.states)
            self.loader.snapshots.add(restatement.states)

    def has_read(self, aggregate_id: str) -> bool:
        return aggregate_id in self._held

    def advance(self, entry: Entry) -> None:
        """Move a timeline of the past over the next stored entry."""
        self._move_to(entry.number)
        self.head = entry.head
        self._secrets.clear()
        self._changing.clear()
        self._limit_held()

    def _move_to(self, stored: int) -> None:
        self.stored = stored
        self.loader.move_to(stored)
        self._open.clear()

    def _limit_held(self) -> None:
        if len(self._held) + len(self._stored_ids) > MOST_HELD and not self._changing:
            self._held.clear()
            self._stored_ids.clear()

    def save(self) -> None:
        """Write the unsaved entries into the caller's transaction, and let go of them.

        A dry run on a read-only campaign has nowhere to write, so there they stay in memory.
        """
        if not self.unsaved or self.store.connection.read_only:
            return
        if self.is_past:
            raise RuntimeError("The past cannot be saved over.")
        written = self.loader.events
        self.store.append(self.unsaved, chain.from_iterable(self._touches.values()))
        if snapshots := [row for rows in self.loader.snapshots.values() for row in rows]:
            self.store.snapshots.add(snapshots)
        if until := {key: self.hold(key).open_until() for key in written if tracks_openness(class_of(key))}:
            self.store.index.mark_open(until)
        self._move_to(self.head.number)
        # What the store has answered about its ids holds until there is a new one.
        if self._secrets or any(rows[0].originator_version == 1 for rows in written.values()):
            self._stored_ids.clear()
            self._in_use.clear()
        for pending in (self.unsaved, written, self.loader.snapshots, self._touches, self._secrets):
            pending.clear()
        self._limit_held()
