"""Choosing a calendar, and saying which date today is."""

from copy import copy
from typing import NamedTuple

from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, Remedy, choose, within
from ledger.folding import fold
from ledger.journal.encoding import Json
from ledger.values import Inline
from ledger.world.almanac import GREGORIAN, dated_today, reckoning_of
from ledger.world.calendar import Almanac, Calendar, DatedDay, dated_day, today
from ledger.world.names import LONGEST_NAME
from ledger.world.reckoning import GREGORIAN_LEAP, Date, Reckoning

MOST_MONTHS = 1000
LONGEST_MONTH = 100_000
FURTHEST_YEAR = 999_999_999


class CalendarImported(NamedTuple):
    name: str
    months: int
    today: Inline[DatedDay]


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
        # Only a campaign in which something falls due need import this.
        from ledger.dues.dates import follow_dates

        follow_dates(decision, before, keep=keep)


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
