"""G14: a payment that is made on each day that it falls due, such as rent, wages or a tithe."""

from collections.abc import Iterator
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.dues.debts import check_terms, owe, side_with_first
from ledger.dues.due import check_due, remind
from ledger.engine.action import Action, action
from ledger.engine.aggregate import FOREVER, Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy, choose, within
from ledger.journal.steps import Step, step
from ledger.money.purse import BOTTOMLESS, balance_of, pay
from ledger.world.calendar import Almanac, today
from ledger.world.names import HOLDERS, kind_of, require
from ledger.world.tally import next_number

DAY, MONTH = "day", "month"
LONGEST = {DAY: 100_000, MONTH: 1200}
# While a calendar that was brought in later has no date yet.
DAYS_IN_AN_UNDATED_MONTH = 30


class Schedule(Aggregate):
    KIND = "schedule"

    def __init__(self) -> None:
        self.payer = ""
        self.payee = ""
        self.amount = 0
        self.purpose = ""
        self.every = 0
        self.unit = DAY
        self.day_of_month: int | None = None
        # The day of the next payment.
        self.due = 0
        self.entry = 0
        self.stopped_by: int | None = None

    @event("Began", topic="schedule.began")
    def begin(
        self,
        payer: str,
        payee: str,
        amount: int,
        purpose: str,
        every: int,
        unit: str,
        day_of_month: int | None,
        due: int,
        entry: int,
    ) -> None:
        self.payer, self.payee, self.amount, self.purpose = payer, payee, amount, purpose
        self.every, self.unit, self.day_of_month, self.due, self.entry = every, unit, day_of_month, due, entry

    @event("Advanced", topic="schedule.advanced")
    def advance(self, due: int) -> None:
        self.due = due

    @event("Stopped", topic="schedule.stopped")
    def stop(self, entry: int) -> None:
        self.stopped_by = entry

    @event("Reworded", topic="schedule.reworded")
    def reword(self, words: str) -> None:
        self.purpose = words

    @property
    def number(self) -> int:
        return int(self.key)

    def open_until(self) -> int | None:
        return FOREVER if self.entry and not self.stopped_by else None


class ScheduleChanged(NamedTuple):
    id: int
    # The day of the next payment, if there is to be one.
    due: int | None


def _day_after(view: View, day: int, every: int, day_of_month: int | None) -> int:
    """So many days later, or with a day of the month, so many months."""
    if day_of_month is None:
        return day + every
    dated = view.rely_on(Almanac).date_on(day)
    if dated is None:
        return day + every * DAYS_IN_AN_UNDATED_MONTH
    reckoning, date = dated
    return day + reckoning.days_between(date, reckoning.months_after(date, every, day_of_month))


def paydays(view: View, schedule: Schedule, last: int) -> Iterator[int]:
    """Each day up to `last` on which a payment is still to be made."""
    day = schedule.due
    while day <= last:
        yield day
        day = _day_after(view, day, schedule.every, schedule.day_of_month)


def make_payment(decision: Decision, schedule: Schedule, last: int) -> Step:
    """Make the next payment. If the purse cannot cover it, the whole of it becomes a debt.

    Days are passing up to `last`, so a further payment that soon needs no reminder.
    """
    payer, payee, amount, purpose = schedule.payer, schedule.payee, schedule.amount, schedule.purpose
    day = schedule.due
    told = {"day": day, "schedule": schedule.number, "amount": amount, "purpose": purpose}
    remind(decision, Schedule.KIND, schedule.number, day, is_open=False)
    schedule.advance(_day_after(decision, day, schedule.every, schedule.day_of_month))
    remind(decision, Schedule.KIND, schedule.number, schedule.due, is_open=schedule.due > last)
    if kind_of(payer) in BOTTOMLESS or balance_of(decision, payer) >= amount:
        pay(decision, payer, payee, amount, purpose)
        return step("due.paid", "G14", payer=payer, payee=payee, **told)
    debt = owe(decision, payer, payee, amount, purpose)
    return step("due.unpaid", "G14", id=debt.number, debtor=payer, creditor=payee, **told)


@action("schedule.add")
class AddSchedule(Action):
    """With no `first` day, the first payment is one period from today."""

    payer: str
    payee: str
    amount: int
    every: int
    unit: str = DAY
    purpose: str = ""
    first: int | None = None

    def perform(self, decision: Decision) -> ScheduleChanged:
        for ref in (self.payer, self.payee):
            require(decision, ref, *HOLDERS)
        check_terms(decision, self.payer, self.payee, self.amount, "payment")
        unit = choose(self.unit, LONGEST, "unit of time")
        within(self.every, 1, LONGEST[unit], f"The number of {unit}s between payments")
        check_due(decision, self.first)
        side_with_first(decision, self.payer, self.payee)
        day_of_month = _day_of_month(decision, self.first or today(decision)) if unit == MONTH else None
        due = self.first or _day_after(decision, today(decision), self.every, day_of_month)
        terms = {"payer": self.payer, "payee": self.payee, "amount": self.amount, "purpose": self.purpose}
        schedule = decision.rely_on(Schedule, str(next_number(decision, Schedule.KIND)))
        schedule.begin(
            self.payer,
            self.payee,
            self.amount,
            self.purpose,
            self.every,
            unit,
            day_of_month,
            due,
            decision.number,
        )
        decision.announce(
            "schedule.added", "G14", id=schedule.number, **terms, every=self.every, unit=unit, due=due
        )
        if due == today(decision):
            decision.tell([make_payment(decision, schedule, due)._replace(main=True)])
        remind(decision, Schedule.KIND, schedule.number, schedule.due)
        return ScheduleChanged(schedule.number, schedule.due)


def _day_of_month(view: View, day: int) -> int:
    dated = view.rely_on(Almanac).date_on(day)
    if dated is None:
        raise BadInput("The days have no dates yet, so there are no months.", Remedy("schedule.label_day"))
    return dated[1].day


@action("schedule.stop")
class StopSchedule(Action):
    number: int
    why: str = ""

    def perform(self, decision: Decision) -> ScheduleChanged:
        schedule = decision.rely_on(Schedule, str(self.number))
        if not schedule.entry:
            raise BadInput(f"There is no schedule {self.number}.", Remedy("schedule.list"))
        if schedule.stopped_by:
            raise Refused(
                "G14", f"Schedule {self.number} has been stopped already.", entry=schedule.stopped_by
            )
        side_with_first(decision, schedule.payer, schedule.payee)
        schedule.stop(decision.number)
        remind(decision, Schedule.KIND, self.number, schedule.due, is_open=False)
        decision.announce(
            "schedule.stopped",
            "G14",
            id=self.number,
            payer=schedule.payer,
            payee=schedule.payee,
            amount=schedule.amount,
            about=schedule.purpose,
            why=self.why,
        )
        return ScheduleChanged(self.number, None)
