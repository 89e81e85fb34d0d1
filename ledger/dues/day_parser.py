"""Reading when something falls due, and how often, as people type it."""

import re
from typing import NamedTuple

from ledger.dues.schedules import DAY, MONTH
from ledger.engine.view import View
from ledger.errors import BadInput, Remedy, within
from ledger.folding import fold
from ledger.journal.encoding import Json
from ledger.world.almanac import read_date, reckoning_of
from ledger.world.calendar import Almanac, today
from ledger.world.reckoning import Date, Reckoning

_PERIOD = re.compile(r"([0-9]{1,9})? ?(day|week|tenday|month|year)s?")
_ADVERBS = {"daily": "day", "weekly": "week", "monthly": "month", "yearly": "year"}
MOST_MONTHS_AHEAD = 1200


class Period(NamedTuple):
    length: int
    unit: str


class Day(int):
    """A game day, which remembers the date that it was given by."""

    # A short month may lack it: a month after 31 January is meant for 31 February.
    date: Json | None = None
    # Whether that was typed, and not counted from today.
    by_date = False
    # How far it lies from the day that it was counted from, if it was counted.
    ahead: Period | None = None

    @classmethod
    def on(cls, day: int, date: Date, *, by_date: bool) -> "Day":
        made = cls(day)
        made.date, made.by_date = date._asdict(), by_date
        return made

    @property
    def typed_date(self) -> Json | None:
        return self.date if self.by_date else None


def read_period(view: View, typed: str) -> Period:
    """Such as "7", "week" or "3 months". Weeks, months and years are those of the calendar in use."""
    text = fold(typed)
    match = _PERIOD.fullmatch(f"{text} days" if text.isdecimal() else _ADVERBS.get(text, text))
    if not match:
        raise BadInput(
            f'"{typed}" is not a length of time.', 'Write a number of days, or "week" or "3 months".'
        )
    reckoning = reckoning_of(view)
    length, unit = {
        "day": (1, DAY),
        "week": (reckoning.week, DAY),
        "tenday": (10, DAY),
        "month": (1, MONTH),
        "year": (reckoning.months_a_year, MONTH),
    }[match[2]]
    return Period(int(match[1] or 1) * length, unit)


def read_day(view: View, typed: str) -> Day:
    """The game day of "day:40", "today", "tomorrow", "+3", "in 2 weeks" or a date."""
    text, now = fold(typed), today(view)
    if match := re.fullmatch(r"day[: =]? ?([0-9]{1,9})", text):
        return Day(match[1])
    if text in ("today", "tomorrow"):
        return day_after(view, now, Period(int(text == "tomorrow"), DAY))
    if text.isdecimal():
        raise BadInput(f'"{typed}" could be a day or a number of days.', f"Write day:{text} or +{text}.")
    if text.startswith(("+", "in ")) or _PERIOD.fullmatch(text):
        return day_after(view, now, read_period(view, text.removeprefix("+").removeprefix("in ")), typed)
    reckoning, date = _date_on(view, now, typed)
    wanted = read_date(reckoning, typed)
    if not reckoning.has(wanted):
        raise BadInput(f"There is no day {wanted.day} in {wanted.month} {wanted.year}.")
    return Day.on(now + reckoning.days_between(date, wanted), wanted, by_date=True)


def day_after(view: View, start: int, period: Period, typed: str = "a month") -> Day:
    if period.unit == DAY:
        day = Day(start + period.length)
    else:
        reckoning, date = _date_on(view, start, typed)
        months = within(period.length, 0, MOST_MONTHS_AHEAD, "The number of months")
        wanted = (
            reckoning.months_after(date, months, date.day)
            if view.rules < 2
            else reckoning.months_on(date, months)
        )
        day = Day.on(start + reckoning.days_between(date, reckoning.nearest(wanted)), wanted, by_date=False)
    day.ahead = period
    return day


def _date_on(view: View, day: int, typed: str) -> tuple[Reckoning, Date]:
    dated = view.load(Almanac).date_on(day)
    if dated is None:
        raise BadInput(
            f'"{typed}" is not a day that can be counted, since the days have no dates yet.',
            ["Write it as day:40, or as +7 for seven days from now.", Remedy("schedule.label_day")],
        )
    return dated
