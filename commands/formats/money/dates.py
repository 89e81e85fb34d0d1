"""Dates in a spreadsheet. They are only labels, but one spelling lets a row be known again after another save."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from itertools import groupby, pairwise
from statistics import median_low

from ledger.errors import choose
from ledger.world.almanac import GREGORIAN

ORDERS = ("dmy", "mdy")
# A spreadsheet counts days from here, and shows the count if the cell loses its format.
EPOCH, SERIALS = date(1899, 12, 30), range(25_000, 75_000)
FURTHEST_YEARS = 100
MONTHS = [month.name.lower() for month in GREGORIAN.months]

_TIME = re.compile(
    r"(?:[t ,]+[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)? ?(?:[ap]m)? ?(?:z|utc|[-+][0-9:]{2,5})?)$"
)
_COUNTED = re.compile(r"(?i)(?:session|day|s|#)? ?([0-9]{1,4})")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b")


def _year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) > 2 else year + (2000 if year < 69 else 1900)


@lru_cache(maxsize=10_000)
def readings(text: str) -> dict[str, date]:
    """The date that a text gives when the day comes before the month, and when it comes after."""
    plain = _WEEKDAY.sub("", _TIME.sub("", " ".join(text.lower().split())))
    if re.fullmatch(r"[0-9]{5}(\.[0-9]+)?", plain) and int(plain[:5]) in SERIALS:
        return dict.fromkeys(ORDERS, EPOCH + timedelta(int(plain[:5])))
    plain = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1-\2-\3", plain)
    parts = re.findall(r"[0-9]+|[^\W\d]+", re.sub(r"(?<=[0-9])(st|nd|rd|th)\b|\bof\b", "", plain))
    numbers = [part for part in parts if part.isdecimal() and len(part) <= 4]
    named = [
        at for at, month in enumerate(MONTHS, 1) for part in parts if len(part) > 2 and month.startswith(part)
    ]
    if len(parts) != 3 or len(numbers) + len(named) != 3 or len(named) > 1:
        return {}
    year = numbers.pop(0 if len(numbers[0]) > 2 else -1)
    first, last = int(numbers[0]), int(numbers[-1])
    if named:
        pairs = [(named[0], first)] * 2
    elif len(parts[0]) > 2:
        pairs = [(first, last)] * 2
    else:
        pairs = [(last, first), (first, last)]
    found = {}
    for order, (month, day) in zip(ORDERS, pairs, strict=True):
        with suppress(ValueError):
            found[order] = date(_year(year), month, day)
    return found


def could_be_one_day(one: str, other: str) -> bool:
    return one == other or not set(readings(one).values()).isdisjoint(readings(other).values())


class Dates:
    """One column's dates. If few are real ones, as in a world's own calendar, none is thought mistyped."""

    def __init__(self, cells: Sequence[str], order: str | None) -> None:
        counts = Counter(tuple(readings(text).items()) for text in cells if text)
        self._real = counts.pop((), 0) <= counts.total()
        self._usual_year = median_low([found[0][1].year for found in counts.elements()] or [0])
        shown = {found[0][0] for found in counts if len(found) == 1 and self._is_likely(dict(found))}
        self.order = (
            choose(order, ORDERS, "order of a date") if order else shown.pop() if len(shown) == 1 else None
        )
        self.day = lru_cache(maxsize=10_000)(self._day)
        self.newest_first = self._is_newest_first([text for text, _ in groupby(filter(None, cells))])

    def _is_newest_first(self, cells: Sequence[str]) -> bool | None:
        """None if they do not show it. Numbers of game sessions or of days will do."""
        orders: list[list[int]] = [
            [
                day.toordinal()
                for text in cells
                if (day := readings(text).get(order)) and not self.is_mistyped(text)
            ]
            for order in ([self.order] if self.order else ORDERS)
        ]
        if not any(orders):
            orders = [[int(found[1]) for text in cells if (found := _COUNTED.fullmatch(text))]]
        steps = [
            [later > earlier for earlier, later in pairwise(days) if later != earlier] for days in orders
        ]
        if not any(steps):
            return None
        return not any(all(each) for each in steps if each) and any(
            4 * sum(each) < len(each) for each in steps
        )

    def _is_likely(self, found: dict[str, date]) -> bool:
        return any(abs(each.year - self._usual_year) <= FURTHEST_YEARS for each in found.values())

    def is_mistyped(self, text: str) -> bool:
        found = readings(text)
        backwards = self.order is not None and self.order not in found
        return bool(text) and self._real and (backwards or not self._is_likely(found))

    def is_ambiguous(self, text: str) -> bool:
        return not self.order and len(set(readings(text).values())) > 1

    def _day(self, text: str) -> date | None:
        """The day, if it is certain."""
        found = readings(text)
        if not found or self.is_mistyped(text) or self.is_ambiguous(text):
            return None
        return found.get(self.order or "") or min(found.values())
