"""G3: letting days pass, and all that happens as they do."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, within
from ledger.journal.encoding import Json
from ledger.journal.steps import Step
from ledger.values import Inline
from ledger.world.calendar import LAST_DAY, Calendar, Happening, dated_day, today
from ledger.world.reckoning import Date

MOST_HAPPENINGS = 2000


def pass_days(decision: Decision, days: int) -> int:
    """Move the calendar on, stopping at each day on which something happens. Returns the new day."""
    calendar = decision.rely_on(Calendar)
    last = calendar.day + within(days, 1, LAST_DAY - calendar.day, "The number of days")
    for day, happen in _happenings(decision, calendar.day + 1, last):
        if day > calendar.day:
            calendar.turn_to(day)
        happen()
    if last > calendar.day:
        calendar.turn_to(last)
    return last


def _happenings(decision: Decision, first: int, last: int) -> list[Happening]:
    """On each day, what falls due comes before the rule files' triggers."""
    triggered = decision.house.happenings(first, last) if decision.house else ()
    found = [*_falling_due(decision, first, last), *(Happening(*each) for each in triggered)]
    return sorted(found, key=lambda each: each.day)


def _falling_due(decision: Decision, first: int, last: int) -> list[Happening]:
    if not decision.has_played("due"):
        return []
    # Only a campaign in which something falls due need import this.
    from ledger.dues.falling import happenings

    in_order = happenings(decision, first, last)
    found = list(islice(in_order, MOST_HAPPENINGS + 1))
    # A single day can always pass.
    if len(found) > MOST_HAPPENINGS and last == first:
        return [*found, *in_order]
    if len(found) > MOST_HAPPENINGS:
        raise BadInput(
            f"More than {MOST_HAPPENINGS:,} things would fall due, which is too many for one entry.",
            f"Let at most {max(found[-1].day - first, 1):,} days pass at once.",
        )
    return found


class FellDue(NamedTuple):
    """`kind` is payment, thread or debt. A scheduled payment that could not be made is a debt."""

    kind: str
    values: Inline[Json]


class DaysPassed(NamedTuple):
    day: int
    date: Date | None
    date_text: str | None
    due: list[FellDue]


def fell_due(steps: Iterable[Step]) -> list[FellDue]:
    """What these steps tell of as falling due, in order."""
    kinds = {
        "due.paid": "payment",
        "due.unpaid": "debt",
        "due.missed": "debt",
        "due.debt": "debt",
        "due.thread": "thread",
    }
    plain = ("day", "was_due", "id", "schedule", "amount", "purpose", "text")
    return [
        FellDue(kinds[step.key], {name: step.values[name] for name in plain if name in step.values})
        for step in steps
        if step.key in kinds
    ]


@action("calendar.next")
class PassDays(Action):
    days: int = 1

    def perform(self, decision: Decision) -> DaysPassed:
        days = within(self.days, 1, LAST_DAY - today(decision), "The number of days")
        day = today(decision) + days
        decision.announce("calendar.passed", "G3", days=days, day=day)
        dated = dated_day(decision, day)
        if dated.date:
            decision.announce("calendar.dated", date=dated.date_text)
        return DaysPassed(
            pass_days(decision, days), dated.date, dated.date_text, due=fell_due(decision.steps)
        )
