"""`day`."""

from typing import Annotated

from commands.service.context import Context
from commands.service.declaring import Group, Topic, any_player
from commands.service.parameters import Argument
from ledger.errors import Remedies
from ledger.play.dates import LabelDay
from ledger.play.days import PassDays
from ledger.world.almanac import read_date, reckoning_of
from projections.documents.answer import Answer
from projections.world import calendar

TOPIC = Topic.WORLD

day = Group("The game's calendar.", default="show")


@day.change("next")
def next_(context: Context, days: Annotated[int, Argument("DAYS")] = 1) -> Answer:
    """Let a day pass, or several."""
    return context.do(PassDays(days))


@day.read("show", players=any_player)
def show(context: Context) -> Answer:
    """Which game day it is, and its date."""
    return calendar.day(context.view)


@day.change("label")
def label(
    context: Context, date: Annotated[str, Argument("DATE", help='Such as "30 March 1492".', joined=" ")]
) -> Answer:
    """Say which date today is. The calendar is Gregorian until one is imported."""
    return context.do(LabelDay(*read_date(reckoning_of(context.view), date)))


@day.read("calendar", players=any_player)
def months(context: Context) -> Answer:
    """The months of the calendar in use."""
    return calendar.months(context.view)


REMEDIES: Remedies = {
    "date.other_calendar": "For other months, first use `import calendar FILE`.",
    "date.leap_years": "It depends on leap years: see `day calendar`.",
}
