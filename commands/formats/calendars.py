"""A calendar, from Simple Calendar's JSON or from TOML."""

from collections import Counter
from typing import Literal, NamedTuple

from pydantic import AliasChoices, Field

from commands.formats import documents
from commands.formats.documents import Exported, Handwritten, Text, Whole, checked
from commands.formats.doubts import Choice
from commands.formats.source import Source, some
from ledger.errors import BadInput, choose
from ledger.folding import fold
from ledger.journal.encoding import Json
from ledger.play.dates import check_reckoning
from ledger.world.almanac import read_date
from ledger.world.reckoning import GREGORIAN_LEAP, NO_LEAP, USUAL_WEEK, Date, Month, Reckoning
from projections.documents.spans import Flag
from projections.documents.templates import say


class Written(NamedTuple):
    reckoning: Reckoning
    today: Date | None = None


class _OwnMonth(Handwritten):
    name: Text
    days: Whole
    leap_days: Whole | None = None
    intercalary: bool = False


class _Own(Handwritten):
    name: Text = ""
    leap: Whole | Literal["gregorian", "Gregorian", "GREGORIAN"] = NO_LEAP
    leap_start: Whole = 0
    week: Whole = USUAL_WEEK
    era: Text = ""
    today: Text = ""
    months: list[_OwnMonth]


class _Month(Exported):
    name: Text = ""
    number_of_days: Whole
    number_of_leap_year_days: Whole | None = None
    intercalary: bool = False
    numeric_representation: Whole | None = None
    numeric_representation_offset: Whole = 0


class _Leap(Exported):
    rule: Text = "none"
    custom_mod: Whole = 0
    starting_year: Whole = 0


class _Era(Exported):
    prefix: str = ""
    postfix: str = ""


class _Date(Exported):
    year: Whole
    month: Whole
    day: Whole


class _Simple(Exported):
    """Version 1 has the longer names."""

    name: Text = ""
    months: list[_Month] = Field(validation_alias=AliasChoices("months", "monthSettings"))
    leap: _Leap = Field(_Leap(), validation_alias=AliasChoices("leapYear", "leapYearSettings"))
    era: _Era = Field(_Era(), validation_alias=AliasChoices("year", "yearSettings"))
    weekdays: tuple[object, ...] = Field((), validation_alias=AliasChoices("weekdays", "weekdaySettings"))
    current_date: _Date | None = None


class _Export(Exported):
    calendar: Json | None = None
    calendars: tuple[Json, ...] = ()


def read_calendar(source: Source, title: str, wanted: str | None) -> Written:
    """`title` is for a calendar with no name of its own, and `wanted` picks one from a file of several."""
    document = documents.read_document(source)
    if documents.syntax_of(source) == documents.TOML:
        own = checked(source, _Own, document)
        with source.at("the calendar"):
            return _from_toml(own, title)
    export = checked(source, _Export, document)
    named = {str(each.get("name") or each.get("id")): each for each in export.calendars}
    if len(named) > 1 and wanted is None:
        choices = [Choice(each, f"{each} comes in.", [Flag("--name", each)]) for each in named]
        wanted = source.plan.ask(
            "calendar", f"{source.name} has several calendars: {some(list(named))}.", choices
        )
    if len(named) > 1:
        document = named[choose(wanted or "", named, "calendar")]
    else:
        document = export.calendar or next(iter(named.values()), document)
    if not {"months", "monthSettings"} & document.keys():
        raise BadInput(say("{} has no `=months`, so Simple Calendar did not export it.", source.name))
    calendar = checked(source, _Simple, document)
    with source.at("the calendar"):
        reckoning = _reckoning(calendar, title)
    today = _today(calendar, reckoning, from_1="monthSettings" in document)
    if calendar.current_date and not today:
        source.warn("The file's current date is not in its own calendar, so it was left out.")
    return Written(reckoning, today)


def _from_toml(own: _Own, title: str) -> Written:
    months = tuple(
        Month(each.name, each.days, each.days if each.leap_days is None else each.leap_days, each.intercalary)
        for each in own.months
    )
    leap = own.leap if isinstance(own.leap, int) else GREGORIAN_LEAP
    reckoning = Reckoning(
        own.name or title, months, leap, "", own.era and f" {own.era}", own.leap_start, own.week
    )
    check_reckoning(reckoning)
    if not leap and any(month.days != month.leap_days for month in months):
        raise BadInput(
            say("A month has `=leap_days`, but no year is a leap year."),
            say("Above the months, add `=leap = 4`."),
        )
    return Written(reckoning, read_date(reckoning, own.today) if own.today else None)


def _reckoning(calendar: _Simple, title: str) -> Reckoning:
    months = []
    seen: Counter[str] = Counter()
    for month in calendar.months:
        # A festival that cuts a month in two makes two months of one name.
        seen[fold(month.name)] += 1
        name = month.name if seen[fold(month.name)] == 1 else f"{month.name} ({seen[fold(month.name)]})"
        days, leap_days = month.number_of_days, month.number_of_leap_year_days
        first_day = 1 + month.numeric_representation_offset
        months.append(
            Month(name, days, days if leap_days is None else leap_days, month.intercalary, first_day)
        )
    every = max(calendar.leap.custom_mod, NO_LEAP)
    rules: dict[str, int | str] = {"none": NO_LEAP, "gregorian": GREGORIAN_LEAP, "custom": every}
    leap = rules[choose(calendar.leap.rule, rules, "leap year rule")]
    era, start = calendar.era, calendar.leap.starting_year if leap else 0
    week = len(calendar.weekdays) or USUAL_WEEK
    reckoning = Reckoning(calendar.name or title, tuple(months), leap, era.prefix, era.postfix, start, week)
    check_reckoning(reckoning)
    return reckoning


def _today(calendar: _Simple, reckoning: Reckoning, *, from_1: bool) -> Date | None:
    """Version 1 gives the month's and the day's own numbers. Version 2 gives their positions, from 0."""
    if date := calendar.current_date:
        for position, (written, month) in enumerate(zip(calendar.months, reckoning.months, strict=True)):
            if date.month == (written.numeric_representation if from_1 else position):
                today = Date(date.year, month.name, date.day if from_1 else date.day + month.first_day)
                return today if reckoning.has(today) else None
    return None
