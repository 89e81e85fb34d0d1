"""Choosing a calendar, and saying which date today is."""

import re
from copy import copy
from importlib import import_module
from typing import NamedTuple

from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Remedy, choose, within
from ledger.folding import fold
from ledger.journal.encoding import Json
from ledger.values import Inline
from ledger.world.calendar import Almanac, Calendar, DatedDay, dated_day, today
from ledger.world.names import LONGEST_NAME
from ledger.world.reckoning import GREGORIAN_LEAP, Date, Month, Reckoning

MOST_MONTHS = 1000
LONGEST_MONTH = 100_000
FURTHEST_YEAR = 999_999_999

_SOLAR_MONTHS = {
    "January": 31, "February": 28, "March": 31, "April": 30, "May": 31, "June": 30,
    "July": 31, "August": 31, "September": 30, "October": 31, "November": 30, "December": 31,
}  # fmt: skip
_ORDINALS = "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh Twelfth"

GREGORIAN = Reckoning(
    "Gregorian",
    tuple(Month(name, days, days + (name == "February")) for name, days in _SOLAR_MONTHS.items()),
    GREGORIAN_LEAP,
)
# Prodigy gives 13 lunar months and names only the last. The other names and the 28 days are house defaults.
GELGELIM = Reckoning(
    "Gelgelim",
    tuple(Month(name, 28, 28) for name in (*(f"{nth} Moon" for nth in _ORDINALS.split()), "Equivocation")),
)
BUILT_IN = {"gregorian": GREGORIAN, "gelgelim": GELGELIM}


class CalendarImported(NamedTuple):
    name: str
    months: int
    today: Inline[DatedDay]


def dated_today(view: View) -> DatedDay:
    """The game day, with its date in the calendar that is in use."""
    return dated_day(view, today(view))


def reckoning_of(view: View) -> Reckoning:
    """The calendar that is in use."""
    adopted = view.load(Almanac).reckoning
    return Reckoning.from_json(adopted) if adopted else GREGORIAN


def check_reckoning(reckoning: Reckoning) -> None:
    """Refuse a calendar in which days could not be counted, or dates could not be told apart."""
    within(len(reckoning.months), 1, MOST_MONTHS, "The number of months")
    within(len(reckoning.name), 1, LONGEST_NAME, "The length of a calendar's name")
    within(reckoning.week, 1, LONGEST_MONTH, "The number of days in a week")
    if reckoning.leap != GREGORIAN_LEAP:
        within(int(reckoning.leap), 0, FURTHEST_YEAR, "The number of years between leap years")
    names = [fold(month.name) for month in reckoning.months]
    for month, name in zip(reckoning.months, names, strict=True):
        within(len(name), 1, LONGEST_NAME, "The length of a month's name")
        if names.count(name) > 1:
            raise BadInput(f"Two months are called {month.name}.", "Give each a name of its own.")
        for days in (month.days, month.leap_days):
            within(days, 0, LONGEST_MONTH, f"The number of days in {month.name}")
    if not reckoning.common_year or (reckoning.leap and not reckoning.leap_year):
        raise BadInput("A year must have at least one day.")


def read_date(reckoning: Reckoning, typed: str) -> Date:
    """Such as "30 Flamerule 1500", "Flamerule 30th, 1500 DR", "1500-07-30" or "Midsummer 1500"."""
    text = fold(typed)
    if iso := re.fullmatch(r"(-?[0-9]{3,9})[-/.]([0-9]{1,2})[-/.]([0-9]{1,3})", text):
        counted = [month for month in reckoning.months if not month.intercalary]
        return Date(
            int(iso[1]), counted[within(int(iso[2]), 1, len(counted), "The month") - 1].name, int(iso[3])
        )
    month, rest = _take_month(reckoning, text)
    for era in (reckoning.prefix, reckoning.suffix):
        rest = rest.replace(fold(era), " ", 1) if fold(era) else rest
    rest = re.sub(r"\b(the|of|day|year)\b|(?<=[0-9])(st|nd|rd|th)\b|[,.]", " ", rest)
    parts = rest.split()
    if month and all(re.fullmatch("-?[0-9]{1,9}", part) for part in parts):
        if len(parts) == 2:
            return Date(int(parts[1]), month.name, int(parts[0]))
        if len(parts) == 1 and max(month.days, month.leap_days) == 1:
            return Date(int(parts[0]), month.name, month.first_day)
    example = max(reckoning.months, key=lambda each: each.days)
    raise BadInput(
        f'"{typed}" is not a date in the calendar {reckoning.name}.',
        f'Give the day, month and year, like "{example.first_day} {example.name} 1492".',
    )


def _take_month(reckoning: Reckoning, text: str) -> tuple[Month | None, str]:
    """The month that is named, whole or by its start, and the rest of the text."""
    named = {month.name: month for month in reckoning.months}
    for name in sorted(named, key=len, reverse=True):
        if match := re.search(rf"(?<!\w){re.escape(fold(name))}(?!\w)", text):
            return named[name], f"{text[: match.start()]} {text[match.end() :]}"
    if match := re.search(r"\b(?!the |of )[^\W\d]+(?: [^\W\d]+)*", text):
        try:
            return named[choose(match[0], named, "month")], text.replace(match[0], " ", 1)
        except BadInput as error:
            if reckoning is GREGORIAN:
                error.advice.append(Remedy("date.other_calendar"))
            raise
    return None, text


def _label(decision: Decision, reckoning: Reckoning, date: Date) -> None:
    within(date.year, -FURTHEST_YEAR, FURTHEST_YEAR, "The year")
    named = {month.name: month for month in reckoning.months}
    month = named[choose(date.month, named, "month")]
    days = reckoning.days_in(month, date.year)
    if not days:
        raise BadInput(
            f"There is no {month.name} in the year {date.year}.",
            Remedy("date.leap_years"),
        )
    within(date.day, days[0], days[-1], f"The day of {month.name} {date.year}")
    date = date._replace(month=month.name)
    decision.rely_on(Almanac).label(today(decision), date._asdict())
    decision.announce("calendar.labelled", day=today(decision), date=reckoning.write(date))


def _follow_dates(decision: Decision, before: Almanac, *, keep: bool) -> None:
    if decision.rules >= 2 and decision.has_played("due"):
        import_module("ledger.dues.dates").follow_dates(decision, before, keep=keep)


@action("calendar.import")
class ImportCalendar(Action):
    """`reckoning` is as `Reckoning.to_json` gives it. With no `date`, today has none until it is labelled."""

    reckoning: Json
    date: Json | None = None

    def perform(self, decision: Decision) -> CalendarImported:
        reckoning = Reckoning.from_json(self.reckoning)
        check_reckoning(reckoning)
        before = copy(decision.rely_on(Almanac))
        decision.rely_on(Almanac).adopt(self.reckoning)
        decision.announce("calendar.adopted", name=reckoning.name, days=reckoning.common_year)
        if self.date:
            _label(decision, reckoning, Date(**self.date))
        day = decision.load(Calendar).day
        # Dates mean what they did only in the same calendar, or in one that agrees about today.
        then, now = (almanac.date_on(day) for almanac in (before, decision.load(Almanac)))
        _follow_dates(decision, before, keep=bool(then and now and (then[0] == now[0] or then[1] == now[1])))
        return CalendarImported(reckoning.name, len(reckoning.months), dated_day(decision, day))


@action("calendar.label")
class LabelDay(Action):
    year: int
    month: str
    day: int

    def perform(self, decision: Decision) -> DatedDay:
        almanac = decision.rely_on(Almanac)
        before = copy(almanac)
        if almanac.reckoning is None:
            almanac.adopt(GREGORIAN.to_json())
        _label(decision, reckoning_of(decision), Date(self.year, self.month, self.day))
        _follow_dates(decision, before, keep=True)
        return dated_today(decision)
