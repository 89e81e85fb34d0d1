"""The days on which debts, threads and schedules fall due."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.aggregate import FOREVER, Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import A, View
from ledger.errors import within
from ledger.world.calendar import LAST_DAY, Almanac, today
from ledger.world.reckoning import Date


class Due(NamedTuple):
    """A day, and the kind and number of what falls due on it."""

    day: int
    kind: str
    number: int

    @property
    def key(self) -> str:
        return f"{self.day}/{self.kind}/{self.number}"

    @classmethod
    def from_key(cls, key: str) -> "Due":
        day, kind, number = key.split("/")
        return cls(int(day), kind, int(number))


class Reminder(Aggregate):
    """Keyed by a `Due`, so the index of what is open tells what falls due when, with nothing loaded."""

    KIND = "due"

    def __init__(self) -> None:
        self.is_set = False

    @event("Set", topic="due.set")
    def set(self) -> None:
        self.is_set = True

    @event("Cleared", topic="due.cleared")
    def clear(self) -> None:
        self.is_set = False

    def open_until(self) -> int | None:
        return FOREVER if self.is_set else None


def remind(decision: Decision, kind: str, number: int, day: int | None, *, is_open: bool = True) -> None:
    """Keep the reminder of something that is due on `day`, for as long as it is open."""
    if day is None:
        return
    reminder = decision.rely_on(Reminder, Due(day, kind, number).key)
    if is_open and not reminder.is_set:
        reminder.set()
    elif reminder.is_set and not is_open:
        reminder.clear()


def day_of(view: View, date: Date) -> int | None:
    """The game day that has a date, or the nearest to it. None if the calendar in use cannot tell."""
    now = today(view)
    dated = view.rely_on(Almanac).date_on(now)
    if dated is None or not dated[0].has_month(date):
        return None
    return now + dated[0].days_between(dated[1], dated[0].nearest(date))


def check_due(day: int | None) -> None:
    """It may have gone by, if the entry is recorded late."""
    if day is not None:
        within(day, 1, LAST_DAY, "The day")


def maybe_open(view: View, kind: type[Aggregate]) -> list[str]:
    """The key of each one that is open, and perhaps of a few that are not. Nothing is loaded."""
    return [each.partition(":")[2] for each in view.timeline.open_ids(f"{kind.KIND}:", FOREVER)]


def still_open(view: View, kind: type[A], keys: Iterable[str]) -> Iterator[A]:
    """Those of these that are open, each loaded only when it is asked for."""
    return (each for key in keys if (each := view.load(kind, key)).open_until())


def due_by(view: View, last: int) -> list[Due]:
    """What may be open and due on or before that day, in order. `standing` says which of them are."""
    return sorted(due for due in map(Due.from_key, maybe_open(view, Reminder)) if due.day <= last)


def standing(view: View, dues: Iterable[Due]) -> Iterator[Due]:
    """Those of these whose reminder is set."""
    return (Due.from_key(each.key) for each in still_open(view, Reminder, (due.key for due in dues)))


def numbered(view: View, kind: type[A], *, past: bool = False) -> list[A]:
    """The open debts, threads or schedules, oldest first. With `past`, those that are over too."""
    return sorted(view.all(kind) if past else view.open(kind, FOREVER), key=lambda each: int(each.key))


def newest_open(view: View, kind: type[A]) -> Iterator[A]:
    """The open debts, threads or schedules, newest first, each loaded only when it is asked for."""
    return still_open(view, kind, sorted(maybe_open(view, kind), key=int, reverse=True))
