"""The built-in calendars, the one in use, and dates as people type them."""

import re

from ledger.engine.view import View
from ledger.errors import BadInput, Remedy, choose, within
from ledger.folding import fold
from ledger.world.calendar import Almanac, DatedDay, dated_day, today
from ledger.world.reckoning import GREGORIAN_LEAP, Date, Month, Reckoning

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


def dated_today(view: View) -> DatedDay:
    """The game day, with its date in the calendar that is in use."""
    return dated_day(view, today(view))


def reckoning_of(view: View) -> Reckoning:
    """The calendar that is in use."""
    adopted = view.load(Almanac).reckoning
    return Reckoning.from_json(adopted) if adopted else GREGORIAN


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
