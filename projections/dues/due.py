"""What falls due."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from ledger.dues.debts import Debt
from ledger.dues.due import Due, due_by, standing
from ledger.dues.falling import falling_due
from ledger.dues.schedules import Schedule
from ledger.dues.threads import Thread
from ledger.engine.view import View
from ledger.world.calendar import today
from projections.documents.answer import Answer
from projections.documents.blocks import Items, lined_up, section
from projections.documents.templates import say
from projections.documents.text import Words
from projections.dues.debts import debt_view, owing
from projections.dues.schedules import paying, schedule_view
from projections.dues.wording import when

SOON = 10
MOST_SHOWN = 8


class DueView(NamedTuple):
    day: int
    # debt, thread or payment. A payment's `id` is its schedule's.
    kind: str
    id: int
    text: Words


def due_within(view: View, days: int) -> list[DueView]:
    """What is overdue, then what falls due in so many days from now, in order."""
    return [due_view(view, due) for due in falling_due(view, 1, today(view) + days)]


def due_view(view: View, due: Due) -> DueView:
    key = str(due.number)
    if due.kind == Thread.KIND:
        return DueView(due.day, "thread", due.number, view.load(Thread, key).text)
    if due.kind == Debt.KIND:
        return DueView(due.day, "debt", due.number, owing(view, debt_view(view, view.load(Debt, key))))
    return DueView(
        due.day, "payment", due.number, paying(view, schedule_view(view, view.load(Schedule, key)))
    )


def due_lines(view: View, dues: Iterable[DueView]) -> Items:
    nouns = {"payment": "schedule"}
    return lined_up(
        (when(view, each.day), say("{} ({} {})", each.text, nouns.get(each.kind, each.kind), each.id))
        for each in dues
    )


def status(view: View, party: str | None) -> Answer:
    """What is overdue or due soon. Of many, those nearest to today."""
    now = today(view)
    candidates = sorted(due_by(view, now + SOON), key=lambda due: abs(due.day - now))
    nearest = list(islice(standing(view, candidates), MOST_SHOWN + 1))
    shown = [due_view(view, due) for due in sorted(nearest[:MOST_SHOWN])]
    more = say("There are more: `due`.") if len(nearest) > MOST_SHOWN else None
    return Answer({"due": shown}, section("due", "Overdue or due soon", due_lines(view, shown), more))
