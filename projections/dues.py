"""Debts, threads and schedules as values and as lines, and what falls due."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ledger.consequences.consequence import Consequence
from ledger.dues.debts import Debt
from ledger.dues.due import Due, numbered
from ledger.dues.falling import falling_due
from ledger.dues.schedules import Schedule
from ledger.dues.threads import Thread
from ledger.engine.view import View
from ledger.money.purse import money
from ledger.world.calendar import dated_day, today
from ledger.world.names import WORLD, name_of
from projections.consequences import involving
from projections.text import columns, counted, listed

# How many of a kind `status` shows.
MOST_IN_STATUS = 5


class DebtView(NamedTuple):
    """One that is a consequence, such as a bribe, has that number in place of an `id`."""

    id: int | None
    debtor: str
    creditor: str
    # What is still owed.
    amount: int
    original: int
    purpose: str
    due: int | None
    # open, paid or forgiven. A consequence may have ended in another way.
    status: str
    day: int
    entry: int
    consequence: int | None = None


class ThreadView(NamedTuple):
    id: int
    text: str
    about: list[str]
    due: int | None
    # open or closed.
    status: str
    how: str
    day: int
    entry: int


class ScheduleView(NamedTuple):
    id: int
    payer: str
    payee: str
    amount: int
    purpose: str
    every: int
    unit: str
    # The day of the next payment.
    due: int | None
    # running or stopped.
    status: str
    entry: int


class DueView(NamedTuple):
    day: int
    # debt, thread or payment. A payment's `id` is its schedule's.
    kind: str
    id: int
    text: str


def debt_view(view: View, debt: Debt) -> DebtView:
    status = "open" if debt.owed else "forgiven" if debt.written_off else "paid"
    debtor, creditor = name_of(view, debt.debtor), name_of(view, debt.creditor)
    return DebtView(
        debt.number,
        debtor,
        creditor,
        debt.owed,
        debt.amount,
        debt.purpose,
        debt.due,
        status,
        debt.day,
        debt.entry,
    )


def _consequence_as_debt(view: View, owed: Consequence) -> DebtView:
    return DebtView(
        id=None,
        debtor=name_of(view, owed.who),
        creditor=name_of(view, owed.other or WORLD),
        amount=0 if owed.closed else owed.owed,
        original=owed.terms["amount"],
        purpose=owed.terms.get("text") or f"a {owed.terms['kind']}",
        due=None,
        status=owed.closed or "open",
        day=owed.day,
        entry=owed.entry,
        consequence=owed.number,
    )


def thread_view(view: View, thread: Thread) -> ThreadView:
    about, status = [name_of(view, ref) for ref in thread.about], "closed" if thread.closed_by else "open"
    return ThreadView(
        thread.number, thread.text, about, thread.due, status, thread.how, thread.day, thread.entry
    )


def schedule_view(view: View, each: Schedule) -> ScheduleView:
    due, status = (None, "stopped") if each.stopped_by else (each.due, "running")
    payer, payee = name_of(view, each.payer), name_of(view, each.payee)
    return ScheduleView(
        each.number, payer, payee, each.amount, each.purpose, each.every, each.unit, due, status, each.entry
    )


def debts_of(view: View, ref: str | None = None, *, past: bool = False) -> list[DebtView]:
    """The open debts that `ref` owes or is owed, or with None everyone's. With `past`, those that are over too."""
    found = numbered(view, Debt, past=past)
    return [debt_view(view, each) for each in found if ref in (None, each.debtor, each.creditor)]


def all_debts_of(view: View, ref: str | None = None, *, past: bool = False) -> list[DebtView]:
    """As `debts_of`, followed by the consequences that are settled by paying."""
    owed = (each for each in involving(view, None, past=past) if "amount" in each.terms)
    theirs = [
        _consequence_as_debt(view, each) for each in owed if ref in (None, each.who, each.other or WORLD)
    ]
    return [*debts_of(view, ref, past=past), *theirs]


def threads_of(view: View, ref: str | None = None, *, past: bool = False) -> list[ThreadView]:
    """The open threads about `ref`, or with None all of them. With `past`, the closed ones too."""
    return [
        thread_view(view, each) for each in numbered(view, Thread, past=past) if ref in (None, *each.about)
    ]


def schedules_of(view: View, ref: str | None = None, *, past: bool = False) -> list[ScheduleView]:
    """The running schedules that `ref` pays or is paid by, or with None all. With `past`, the stopped ones too."""
    found = numbered(view, Schedule, past=past)
    return [schedule_view(view, each) for each in found if ref in (None, each.payer, each.payee)]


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


def _for(purpose: str) -> str:
    return f" for {purpose}" if purpose else ""


def owing(view: View, debt: DebtView) -> str:
    """Such as "Vane owes Widow 1gp of 2gp for rent"."""
    original = money(view, debt.original)
    if not debt.amount:
        return f"{debt.debtor} owed {debt.creditor} {original}{_for(debt.purpose)}"
    amount = original if debt.amount == debt.original else f"{money(view, debt.amount)} of {original}"
    return f"{debt.debtor} owes {debt.creditor} {amount}{_for(debt.purpose)}"


def paying(view: View, schedule: ScheduleView) -> str:
    return f"{schedule.payer} pays {schedule.payee} {money(view, schedule.amount)}{_for(schedule.purpose)}"


def how_often(every: int, unit: str) -> str:
    return f"every {unit if every == 1 else counted(every, unit)}"


def when(view: View, day: int) -> str:
    """Such as "day 10 (3 March 1492), in 2 days"."""
    date, left = dated_day(view, day).date_text, day - today(view)
    counted_out = f"{-left:,} days ago" if left < 0 else f"in {left:,} days"
    soon = {-1: "yesterday", 0: "today", 1: "tomorrow"}.get(left, counted_out)
    return f"day {day} ({date}), {soon}" if date else f"day {day}, {soon}"


def _noted(text: str, *notes: str | None) -> str:
    return "; ".join(filter(None, (text, *notes)))


def _outlook(view: View, each: DebtView | ThreadView) -> str | None:
    if each.status != "open":
        return each.status
    return f"due on {when(view, each.due)}" if each.due else None


def debt_lines(view: View, debts: Iterable[DebtView]) -> list[str]:
    def settle(debt: DebtView) -> str | None:
        return f"`campaign consequence pay {debt.consequence}`" if debt.consequence and debt.amount else None

    rows = ((each.id or "-", _noted(owing(view, each), _outlook(view, each), settle(each))) for each in debts)
    return columns(rows, right=[0])


def thread_lines(view: View, threads: Iterable[ThreadView]) -> list[str]:
    def told(thread: ThreadView) -> str:
        text = f"{thread.text} ({listed(thread.about)})" if thread.about else thread.text
        outlook = f"closed: {thread.how}" if thread.how else _outlook(view, thread)
        return f"{text} [{outlook}]" if outlook else text

    return columns(((each.id, told(each)) for each in threads), right=[0])


def schedule_lines(view: View, schedules: Iterable[ScheduleView]) -> list[str]:
    def told(each: ScheduleView) -> str:
        outlook = f"next on {when(view, each.due)}" if each.due else each.status
        return _noted(f"{paying(view, each)}, {how_often(each.every, each.unit)}", outlook)

    return columns(((each.id, told(each)) for each in schedules), right=[0])


def due_lines(view: View, dues: Iterable[DueView]) -> list[str]:
    nouns = {"payment": "schedule"}
    return columns(
        (when(view, each.day), f"{each.text} ({nouns.get(each.kind, each.kind)} {each.id})") for each in dues
    )


def and_more(found: Sequence[object], noun: str) -> list[str]:
    """The line that ends a share of `status`, if it leaves some out."""
    return [f"There are more: `campaign {noun} list`."] if len(found) > MOST_IN_STATUS else []
