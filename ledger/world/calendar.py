"""G3: the game's days, which move only by command."""

import re
from collections.abc import Callable, Iterable
from heapq import merge
from importlib import import_module
from itertools import islice
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.action import Action, action
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, within
from ledger.journal.encoding import Json
from ledger.journal.steps import Step
from ledger.values import Inline
from ledger.world.reckoning import Date, Reckoning
from ledger.world.tally import Tally

LAST_DAY = 100_000_000
MOST_HAPPENINGS = 2000
# Each part that acts as days pass, and its module. That has `happenings(decision, first, last)`, which yields
# the part's `Happening`s up to day `last`, in order, and changes nothing. An unused part is not imported.
ON_NEW_DAYS = {"due": "ledger.dues.falling"}


class Calendar(Aggregate):
    KIND = "calendar"

    def __init__(self) -> None:
        self.day = 1

    @event("Turned", topic="calendar.turned")
    def turn_to(self, day: int) -> None:
        self.day = day


def today(view: View) -> int:
    return view.rely_on(Calendar).day


class Almanac(Aggregate):
    """What the days are called. Only a monthly schedule relies on it, so a label can usually be undone."""

    KIND = "calendar.almanac"

    def __init__(self) -> None:
        self.reckoning: Json | None = None
        # A game day and its date, from which every other day's date is counted.
        self.anchor: Json | None = None

    @event("Adopted", topic="calendar.adopted")
    def adopt(self, reckoning: Json) -> None:
        self.reckoning, self.anchor = reckoning, None

    @event("Labelled", topic="calendar.labelled")
    def label(self, day: int, date: Json) -> None:
        self.anchor = {"day": day, "date": date}

    def date_on(self, day: int) -> tuple[Reckoning, Date] | None:
        """The calendar and a game day's date in it, once some day has been labelled."""
        if not (self.reckoning and self.anchor):
            return None
        reckoning = Reckoning.from_json(self.reckoning)
        return reckoning, reckoning.after(Date(**self.anchor["date"]), day - self.anchor["day"])


class DatedDay(NamedTuple):
    """Its date is None until some day has been labelled."""

    day: int
    date: Date | None
    date_text: str | None


def dated_day(view: View, day: int) -> DatedDay:
    dated = view.load(Almanac).date_on(day)
    if dated is None:
        return DatedDay(day, None, None)
    reckoning, date = dated
    return DatedDay(day, date, reckoning.write(date))


class Happening(NamedTuple):
    """Something to be done when a day has begun."""

    day: int
    happen: Callable[[], None]


def pass_days(decision: Decision, days: int) -> int:
    """Move the calendar on, stopping at each day on which something happens. Returns the new day."""
    calendar = decision.rely_on(Calendar)
    last = calendar.day + within(days, 1, LAST_DAY - calendar.day, "The number of days")
    for day, happen in _happenings(decision, calendar.day + 1, last):
        if day > calendar.day:
            calendar.turn_to(day)
        happen()
    if last > calendar.day:
        calendar.turn_to(last)
    return last


def _happenings(decision: Decision, first: int, last: int) -> list[Happening]:
    parts = (import_module(module) for part, module in ON_NEW_DAYS.items() if decision.has_played(part))
    in_order = merge(*(part.happenings(decision, first, last) for part in parts), key=lambda each: each.day)
    found: list[Happening] = list(islice(in_order, MOST_HAPPENINGS + 1))
    # A single day can always pass.
    if len(found) > MOST_HAPPENINGS and last == first:
        return [*found, *in_order]
    if len(found) > MOST_HAPPENINGS:
        raise BadInput(
            f"More than {MOST_HAPPENINGS:,} things would fall due, which is too many for one entry.",
            f"Let at most {max(found[-1].day - first, 1):,} days pass at once.",
        )
    return found


class FellDue(NamedTuple):
    """`kind` is payment, thread or debt. A scheduled payment that could not be made is a debt."""

    kind: str
    values: Inline[Json]


class DaysPassed(NamedTuple):
    day: int
    date: Date | None
    date_text: str | None
    due: list[FellDue]


def fell_due(steps: Iterable[Step]) -> list[FellDue]:
    """What these steps tell of as falling due, in order."""
    kinds = {"due.paid": "payment", "due.unpaid": "debt", "due.debt": "debt", "due.thread": "thread"}
    plain = ("day", "id", "schedule", "amount", "purpose", "text")
    return [
        FellDue(kinds[step.key], {name: step.values[name] for name in plain if name in step.values})
        for step in steps
        if step.key in kinds
    ]


@action("calendar.next")
class PassDays(Action):
    days: int = 1

    def perform(self, decision: Decision) -> DaysPassed:
        days = within(self.days, 1, LAST_DAY - today(decision), "The number of days")
        day = today(decision) + days
        decision.announce("calendar.passed", "G3", days=days, day=day)
        dated = dated_day(decision, day)
        if dated.date:
            decision.announce("calendar.dated", date=dated.date_text)
        return DaysPassed(
            pass_days(decision, days), dated.date, dated.date_text, due=fell_due(decision.steps)
        )


class Moment(NamedTuple):
    """A game day or a game session, written "day:40" or "session:12"."""

    unit: str
    number: int

    def __str__(self) -> str:
        return f"{self.unit}:{self.number}"

    @classmethod
    def read(cls, text: str) -> "Moment":
        match = re.fullmatch(r"(day|session)[: =]?\s*([0-9]{1,9})", text.strip().lower())
        if not match:
            raise BadInput(f'"{text}" is not a day or a game session.', "Write it as day:40 or session:12.")
        return cls(match[1], int(match[2]))

    def check_past(self, view: View) -> None:
        latest = today(view) if self.unit == "day" else view.rely_on(Tally, "session").last
        if not 1 <= self.number <= latest:
            so_far = f"the latest is {latest}" if latest else "none has been started"
            raise BadInput(f"There has been no {self.unit} {self.number}: {so_far}.")
