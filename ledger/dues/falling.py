"""G14: what falls due as days pass."""

from collections.abc import Iterable, Iterator
from functools import partial
from heapq import merge

from ledger.dues.debts import Debt
from ledger.dues.due import Due, due_by, standing
from ledger.dues.schedules import Schedule, make_payment, paydays
from ledger.dues.threads import Thread
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.journal.steps import Step, step
from ledger.world.calendar import Happening

# How many are told in the entry's line in the log. The rest are among its steps.
MOST_ANNOUNCED = 5


def falling_due(view: View, first: int, last: int) -> Iterator[Due]:
    """All that falls due from day `first` to day `last`, in order, with a schedule once for each payment.

    A payment from before `first` is included: undoing a stop can leave some unmade.
    """
    wanted = (due for due in due_by(view, last) if due.day >= first or due.kind == Schedule.KIND)
    return merge(*(_each_time(view, due, last) for due in standing(view, wanted)))


def _each_time(view: View, due: Due, last: int) -> Iterable[Due]:
    if due.kind != Schedule.KIND:
        return [due]
    return (due._replace(day=day) for day in paydays(view, view.load(Schedule, str(due.number)), last))


def happenings(decision: Decision, first: int, last: int) -> Iterator[Happening]:
    """What is to happen on those days, in order. Listing it changes nothing, and the entry relies only on what does fall due."""
    for earlier, due in enumerate(falling_due(decision, first, last)):
        # The days before are over, and whether an overdue payment can be met is judged by the purse as it is now.
        day = max(due.day, first) if decision.rules >= 2 else due.day
        yield Happening(day, partial(_tell, decision, due, last, earlier))


def _tell(decision: Decision, due: Due, last: int, earlier: int) -> None:
    if earlier == MOST_ANNOUNCED:
        decision.announce("due.more")
    decision.tell([fall_due(decision, due, last)._replace(main=earlier < MOST_ANNOUNCED)])


def fall_due(decision: Decision, due: Due, last: int) -> Step:
    """Make a payment, or give notice of a debt or a thread, while days pass up to `last`."""
    key = str(due.number)
    if due.kind == Schedule.KIND:
        return make_payment(decision, decision.rely_on(Schedule, key), last)
    if due.kind == Thread.KIND:
        thread = decision.rely_on(Thread, key)
        return step("due.thread", "G14", day=due.day, id=due.number, text=thread.text, about=thread.about)
    debt = decision.rely_on(Debt, key)
    return step(
        "due.debt",
        "G14",
        day=due.day,
        id=due.number,
        debtor=debt.debtor,
        creditor=debt.creditor,
        amount=debt.owed,
        purpose=debt.purpose,
    )
