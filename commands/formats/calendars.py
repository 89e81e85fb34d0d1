"""A calendar, from Simple Calendar's JSON or from TOML."""

from collections import Counter
from typing import NamedTuple

from commands.formats.documents import TOML, only, read_document, record, records, syntax_of, whole, words
from commands.formats.source import Source, some
from ledger.errors import BadInput, choose
from ledger.folding import fold
from ledger.journal.encoding import Json
from ledger.world.almanac import check_reckoning, read_date
from ledger.world.reckoning import GREGORIAN_LEAP, NO_LEAP, Date, Month, Reckoning


class Written(NamedTuple):
    reckoning: Reckoning
    today: Date | None = None


def read_calendar(source: Source, title: str, wanted: str | None) -> Written:
    """`title` is for a calendar with no name of its own, and `wanted` picks one from a file of several."""
    document = read_document(source)
    with source.at("the calendar"):
        if syntax_of(source) == TOML:
            return _from_toml(document, title)
        return _from_simple_calendar(source, _chosen(document, wanted), title)


def _from_toml(document: Json, title: str) -> Written:
    only(document, "name", "leap", "era", "today", "months")
    months = []
    for month in records(document.get("months"), "months"):
        only(month, "name", "days", "leap_days", "intercalary")
        name = words(month.get("name"), "name")
        days = whole(month.get("days"), f"days of {name}")
        leap_days = whole(month.get("leap_days", days), f"leap_days of {name}")
        months.append(Month(name, days, leap_days, month.get("intercalary") is True))
    leap = document.get("leap", NO_LEAP)
    era = words(document.get("era"), "era")
    reckoning = Reckoning(
        words(document.get("name"), "name") or title,
        tuple(months),
        GREGORIAN_LEAP if fold(str(leap)) == GREGORIAN_LEAP else whole(leap, "leap"),
        suffix=era and f" {era}",
    )
    check_reckoning(reckoning)
    if not reckoning.leap and any(month.days != month.leap_days for month in months):
        raise BadInput(
            "A month has `leap_days`, but no year is a leap year.", "Above the months, add `leap = 4`."
        )
    today = words(document.get("today"), "today")
    return Written(reckoning, read_date(reckoning, today) if today else None)


def _chosen(document: Json, wanted: str | None) -> Json:
    if "calendars" not in document:
        return record(document.get("calendar", document), "calendar")
    calendars = records(document["calendars"], "calendars")
    if len(calendars) < 2:
        return calendars[0] if calendars else {}
    named = {words(each.get("name") or each.get("id"), "name"): each for each in calendars}
    if wanted is None:
        raise BadInput(f"There are several: {some(list(named))}.", "Say which with --name.")
    return named[choose(wanted, named, "calendar")]


def _from_simple_calendar(source: Source, calendar: Json, title: str) -> Written:
    # Version 1 has longer names for its fields, and counts the current month and day from 1.
    old = "monthSettings" in calendar
    months, leap, year = (
        ("monthSettings", "leapYearSettings", "yearSettings") if old else ("months", "leapYear", "year")
    )
    if months not in calendar:
        raise BadInput("It has no `months`, so it is not one that Simple Calendar exported.")
    era = record(calendar.get(year) or {}, year)
    reckoning = Reckoning(
        words(calendar.get("name"), "name") or title,
        _months(records(calendar[months], months)),
        _leap_rule(record(calendar.get(leap) or {}, leap)),
        *(str(era.get(side) or "") for side in ("prefix", "postfix")),
    )
    check_reckoning(reckoning)
    if not (current := record(calendar.get("currentDate") or {}, "currentDate")):
        return Written(reckoning)
    number, month, day = (whole(current.get(part), f"currentDate.{part}") for part in Date._fields)
    if old:
        numbers = [each.get("numericRepresentation") for each in calendar[months]]
        month = numbers.index(month) if month in numbers else -1
    if 0 <= month < len(reckoning.months):
        found = reckoning.months[month]
        today = Date(number, found.name, day if old else day + found.first_day)
        if reckoning.has(today):
            return Written(reckoning, today)
    source.warn("The file's current date is not in its own calendar, so it was left out.")
    return Written(reckoning)


def _months(written: list[Json]) -> tuple[Month, ...]:
    months = []
    seen: Counter[str] = Counter()
    for month in written:
        name = words(month.get("name"), "name")
        seen[fold(name)] += 1
        days = whole(month.get("numberOfDays"), f"numberOfDays of {name}")
        leap_days = month.get("numberOfLeapYearDays")
        months.append(
            Month(
                # A festival that cuts a month in two makes two months of one name.
                name if seen[fold(name)] == 1 else f"{name} ({seen[fold(name)]})",
                days,
                days if leap_days is None else whole(leap_days, f"numberOfLeapYearDays of {name}"),
                month.get("intercalary") in (True, "true"),
                1 + whole(month.get("numericRepresentationOffset") or 0, "numericRepresentationOffset"),
            )
        )
    return tuple(months)


def _leap_rule(leap: Json) -> int | str:
    rule = choose(
        words(leap.get("rule"), "rule") or "none", ("none", GREGORIAN_LEAP, "custom"), "leap year rule"
    )
    if rule == "custom":
        return whole(leap.get("customMod"), "customMod")
    return GREGORIAN_LEAP if rule == GREGORIAN_LEAP else NO_LEAP
