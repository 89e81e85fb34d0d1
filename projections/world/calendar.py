"""Today's date, and the calendar that it is in."""

from ledger.engine.view import View
from ledger.world.almanac import GELGELIM, dated_today, reckoning_of
from ledger.world.reckoning import GREGORIAN_LEAP
from projections.documents.answer import Answer
from projections.documents.blocks import lined_up, titled
from projections.documents.text import counted


def day(view: View) -> Answer:
    """The game day, and its date if it has one."""
    today = dated_today(view)
    date = f": {today.date_text}" if today.date else ""
    return Answer(today, f"It is day {today.day}{date}.")


def months(view: View) -> Answer:
    """The calendar in use, with its months and its leap rule."""
    reckoning = reckoning_of(view)
    rows = (
        (
            month.name,
            counted(month.days, "day"),
            f"{month.leap_days} in a leap year" if reckoning.leap and month.leap_days != month.days else "",
            "between months" if month.intercalary else "",
        )
        for month in reckoning.months
    )
    title = f"{reckoning.name}, of {counted(reckoning.common_year, 'day')}"
    report = Answer(reckoning.to_json(), titled("calendar", title, lined_up(rows, right=[1])))
    if reckoning.leap == GREGORIAN_LEAP:
        report.say("A leap year is one that 4 divides, but a century only if 400 does.")
    elif reckoning.leap:
        report.say(f"A leap year is one that {reckoning.leap} divides.")
    if reckoning.leap and reckoning.leap_start:
        report.say(f"For that rule, years are counted from {reckoning.leap_start}, which is a leap year.")
    if reckoning == GELGELIM:
        report.say("The months' lengths, and every name but Equivocation, are house defaults.")
    return report
