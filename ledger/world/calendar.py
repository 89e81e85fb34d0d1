"""G3: the game's days, which move only by command."""

import re
from collections.abc import Callable
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.journal.encoding import Json
from ledger.world.reckoning import Date, Reckoning
from ledger.world.tally import Tally

LAST_DAY = 100_000_000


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
