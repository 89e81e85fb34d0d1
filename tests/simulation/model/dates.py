"""Game days and their Gregorian dates."""

import calendar
from datetime import date, timedelta
from typing import NamedTuple

from tests.simulation.model.books import require


class When(NamedTuple):
    day: int
    # Set if it was given as a date, which it then keeps.
    date: "date | None" = None


def date_of(books, day):
    require(books.get("day 0"), "today has no date")
    return books.get("day 0") + timedelta(day)


def on(books, wanted):
    return When((wanted - date_of(books, 0)).days, wanted)


def when(books, text):
    """From `+7`, `today` or `1492-03-30`."""
    start = books.day_of(books.entry.happened) if books.entry.happened else books.today
    if text == "today" or text.startswith("+"):
        return When(start + int(text.replace("today", "0")))
    found = on(books, date.fromisoformat(text))
    require(found.day >= start, "that day is past")
    return found


def months_after(start, months, day_of_month):
    """That day of the month, or a shorter month's last."""
    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
    return date(year, month + 1, min(day_of_month, calendar.monthrange(year, month + 1)[1]))


def whole_months(start, end):
    if end < start:
        return -whole_months(end, start)
    months = (end.year - start.year) * 12 + end.month - start.month
    return months - (months_after(start, months, start.day) > end)
