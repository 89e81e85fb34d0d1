"""The campaign as it stands after one entry. Rules and reports read through this."""

from collections.abc import Iterable, Iterator
from typing import TypeVar, cast

from ledger.engine.aggregate import Aggregate
from ledger.engine.timeline import Timeline
from ledger.engine.whispered import Heard
from ledger.errors import BadInput, SecretMissing
from ledger.journal.entry import Entry, Head
from ledger.journal.secret import Secret
from ledger.registry import RULES, optional_parts

A = TypeVar("A", bound=Aggregate)


class View:
    # The version of the rules. Only within an action that is being performed again is it an earlier one.
    rules = RULES
    # Only a read of the past has it, so that today's names can be typed too.
    present: "View | None" = None

    def __init__(self, timeline: Timeline, heard: Heard = dict) -> None:
        """Only a seat's own view has `heard` anything (G16)."""
        self.timeline = timeline
        self.heard = heard

    @property
    def head(self) -> Head:
        return self.timeline.head

    @property
    def last_seen(self) -> int:
        """The entry that someone means by "the last"."""
        return self.head.number

    def as_of(self, number: int) -> "View":
        """The campaign as it stood after an entry, which may be an earlier line's of a command file."""
        past = Timeline(self.timeline.store, at=min(number, self.timeline.stored))
        past.follow(self.timeline.unsaved[: number - past.stored])
        return View(past, self.heard)

    def rely_on(self, kind: type[A], key: str = "") -> A:
        """An aggregate that a decision rests on. Within an action, this makes the entry depend on it."""
        return self.load(kind, key)

    def load(self, kind: type[A], key: str = "") -> A:
        """An aggregate that no decision rests on, such as one that gives a name for a message."""
        return self.timeline.hold(f"{kind.KIND}:{key}")  # type: ignore[return-value]

    def load_each(self, kind: type[A], keys: Iterable[str]) -> list[A]:
        """As `load` for each key, with one trip to the store."""
        return cast(list[A], self.timeline.hold_all(f"{kind.KIND}:{key}" for key in keys))

    def all(self, kind: type[A], prefix: str = "") -> list[A]:
        """Load each one that exists, in the order of their keys."""
        found = self.timeline.hold_all(self.timeline.ids(f"{kind.KIND}:{prefix}"))
        return [cast(A, aggregate) for aggregate in found if aggregate.exists]

    def open(self, kind: type[A], day: int) -> list[A]:
        """Load each one that is open on that day. Unlike `all`, it does not slow with the years."""
        found = self.timeline.hold_all(self.timeline.open_ids(f"{kind.KIND}:", day))
        return [cast(A, aggregate) for aggregate in found if (aggregate.open_until() or 0) >= day]

    def has_played(self, part: str) -> bool:
        """Whether any aggregate of an optional part may exist, found without importing it.

        One trip to the store asks after them all.
        """
        if part not in optional_parts():
            raise LookupError(f'No optional part is called "{part}".')
        others = (f"{other}{mark}" for other in optional_parts() for mark in ".:")
        return self.timeline.has_any([f"{part}.", f"{part}:"], others)

    def secret(self, digest: str) -> Secret:
        secret = self.timeline.secret(digest)
        if secret is None:
            raise SecretMissing
        return secret

    def find_secrets(self, digests: Iterable[str]) -> dict[str, Secret]:
        """Those of these that exist, with one trip to the store."""
        return self.timeline.find_secrets(digests)

    def on_trust(self, digests: Iterable[str]) -> Entry | None:
        """The entry as recorded, if it is being performed again in a players' copy that lacks any of these secrets.

        Their values are then stand-ins, and a choice that only the real ones could explain is read from the entry.
        """
        return self.timeline.on_trust(list(digests))

    def entry(self, number: int) -> Entry:
        return self.timeline.entry(self.check_entry(number))

    def check_entry(self, number: int) -> int:
        """The number, if there is such an entry."""
        if not 1 <= number <= self.head.number:
            raise BadInput(f"There is no entry {number}: they run from 1 to {self.head.number}.")
        return number

    def entries(self, numbers: Iterable[int]) -> list[Entry]:
        """Entries that are known to exist, with one trip to the store."""
        return self.timeline.entries(list(numbers))

    def linked(self, link: str, number: int) -> Iterator[int]:
        """The entries whose header's `within`, `corrects` or `undoes` is this number."""
        return self.timeline.touching(f"{link}:{number}", after=0)

    def undone_by(self, number: int) -> int | None:
        return next(self.linked("undoes", number), None)
