"""A calendar's months and leap years, and counting days in it. Years run through 0, as Simple Calendar's do."""

from typing import NamedTuple

from ledger.journal.encoding import Json

NO_LEAP, GREGORIAN_LEAP = 0, "gregorian"
USUAL_WEEK = 7


class Date(NamedTuple):
    year: int
    month: str
    day: int


class Month(NamedTuple):
    """A festival between months is a month too: an `intercalary` one, which has no number."""

    name: str
    days: int
    leap_days: int
    intercalary: bool = False
    first_day: int = 1


class Reckoning(NamedTuple):
    name: str
    months: tuple[Month, ...]
    # A leap year is one that this number divides; or NO_LEAP, or GREGORIAN_LEAP.
    leap: int | str = NO_LEAP
    # Written around the year, as in "1492 DR".
    prefix: str = ""
    suffix: str = ""
    # The leap rule counts from this year.
    leap_start: int = 0
    # How many days a week has.
    week: int = USUAL_WEEK

    def to_json(self) -> Json:
        """The stored form. `leap_start` and `week` came after the first release, so their defaults are left out."""
        fields = self._asdict() | {"months": [month._asdict() for month in self.months]}
        if not self.leap_start:
            del fields["leap_start"]
        if self.week == USUAL_WEEK:
            del fields["week"]
        return fields

    @classmethod
    def from_json(cls, fields: Json) -> "Reckoning":
        return cls(**fields)._replace(months=tuple(Month(**month) for month in fields["months"]))

    @property
    def common_year(self) -> int:
        return sum(month.days for month in self.months)

    @property
    def leap_year(self) -> int:
        return sum(month.leap_days for month in self.months)

    def days_in(self, month: Month, year: int) -> range:
        """The numbers of the month's days in that year."""
        leap = self._leaps_before(year + 1) > self._leaps_before(year)
        return range(month.first_day, month.first_day + (month.leap_days if leap else month.days))

    def has(self, date: Date) -> bool:
        return any(
            month.name == date.month and date.day in self.days_in(month, date.year) for month in self.months
        )

    def after(self, date: Date, days: int) -> Date:
        """The date so many days later, or earlier if `days` is negative."""
        wanted = self._ordinal(date) + days
        # No year is shorter than a day, so the year is within this many of the one that it starts from.
        low, high = date.year - abs(days), date.year + abs(days)
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if self._days_before(middle) <= wanted else (low, middle - 1)
        left = wanted - self._days_before(low)
        for month in self.months:
            numbers = self.days_in(month, low)
            if left < len(numbers):
                break
            left -= len(numbers)
        return Date(low, month.name, numbers[left])

    def days_between(self, earlier: Date, later: Date) -> int:
        return self._ordinal(later) - self._ordinal(earlier)

    def months_after(self, date: Date, months: int, day: int) -> Date:
        """That day of the month so many months later, or the nearest day that it has. A festival is no month."""
        has_months = any(month.days and not month.intercalary for month in self.months)
        year, at = date.year, [month.name for month in self.months].index(date.month)
        while months:
            years, at = divmod(at + 1, len(self.months))
            year += years
            if self.days_in(self.months[at], year) and not (has_months and self.months[at].intercalary):
                months -= 1
        numbers = self.days_in(self.months[at], year)
        return Date(year, self.months[at].name, max(numbers[0], min(day, numbers[-1])))

    @property
    def months_a_year(self) -> int:
        """Festivals do not count, unless there is nothing else."""
        return sum(1 for month in self.months if month.days and not month.intercalary) or len(self.months)

    def has_month(self, date: Date) -> bool:
        return any(month.name == date.month for month in self.months)

    def months_on(self, date: Date, months: int) -> Date:
        """The same day of the month so many months later or earlier, though that month may lack it. See `nearest`.

        Whole years on from a festival, it is that festival.
        """
        years, rest = divmod(months, self.months_a_year)
        moved = date._replace(year=date.year + years)
        return self.months_after(moved, rest, date.day)._replace(day=date.day) if rest else moved

    def nearest(self, date: Date) -> Date:
        """The last day of a month that is too short for it, or the day after a festival that its year lacks."""
        month = next(month for month in self.months if month.name == date.month)
        numbers = self.days_in(month, date.year)
        if not numbers:
            eve = self.after(date._replace(day=month.first_day), -1)
            return self.after(eve, 1)
        return date._replace(day=max(numbers[0], min(date.day, numbers[-1])))

    def months_between(self, earlier: Date, later: Date) -> int:
        """How many whole months, which is negative if `later` is not. A short month is whole on its last day."""
        (first, *into_first), (last, *into_last) = self._month_and_day(earlier), self._month_and_day(later)
        if last < first:
            return -self.months_between(later, earlier)
        is_last_day = into_last[0] == into_first[0] and self.after(later, 1).day <= later.day
        falls_short = into_last < into_first and not is_last_day
        return last - first - (last > first and falls_short)

    def _month_and_day(self, date: Date) -> tuple[int, int, int]:
        """Which month it is, counted from year 0, and how far into it. A festival counts as the end of the one before."""
        at = [month.name for month in self.months].index(date.month)
        begun = sum(1 for month in self.months[: at + 1] if month.days and not month.intercalary)
        return date.year * self.months_a_year + begun, at if self.months[at].intercalary else 0, date.day

    def write(self, date: Date) -> str:
        month = next(month for month in self.months if month.name == date.month)
        lone = month.intercalary and max(month.days, month.leap_days) == 1
        return f"{'' if lone else f'{date.day} '}{date.month} {self.prefix}{date.year}{self.suffix}"

    def _leaps_before(self, year: int) -> int:
        """Counted from `leap_start`, and negative before it."""

        def multiples(of: int) -> int:
            return -((self.leap_start - year) // of)

        if self.leap == GREGORIAN_LEAP:
            return multiples(4) - multiples(100) + multiples(400)
        return multiples(int(self.leap)) if self.leap else 0

    def _days_before(self, year: int) -> int:
        return year * self.common_year + self._leaps_before(year) * (self.leap_year - self.common_year)

    def _ordinal(self, date: Date) -> int:
        at = [month.name for month in self.months].index(date.month)
        earlier = sum(len(self.days_in(month, date.year)) for month in self.months[:at])
        return self._days_before(date.year) + earlier + date.day - self.months[at].first_day
