"""G3: the game's days, which move only by command."""

import re
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.action import Action, action
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, within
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
    """What the days are called. No rule reads a date, so passing days does not stop a label being undone."""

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


def date_of(view: View, day: int) -> Json:
    """A game day's `date` and `date_text`, which are None until some day has been labelled."""
    almanac = view.load(Almanac)
    if not (almanac.reckoning and almanac.anchor):
        return {"date": None, "date_text": None}
    reckoning = Reckoning.from_json(almanac.reckoning)
    date = reckoning.after(Date(**almanac.anchor["date"]), day - almanac.anchor["day"])
    return {"date": date._asdict(), "date_text": reckoning.write(date)}


def pass_days(decision: Decision, days: int) -> int:
    calendar = decision.rely_on(Calendar)
    calendar.turn_to(calendar.day + within(days, 1, LAST_DAY - calendar.day, "The number of days"))
    return calendar.day


@action("calendar.next")
class PassDays(Action):
    days: int = 1

    def perform(self, decision: Decision) -> Json:
        day = pass_days(decision, self.days)
        decision.announce("calendar.passed", "G3", days=self.days, day=day)
        dated = date_of(decision, day)
        if dated["date"]:
            decision.announce("calendar.dated", date=dated["date_text"])
        return {"day": day, **dated}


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
