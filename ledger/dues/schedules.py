"""G14: a payment that is made on each day that it falls due, such as rent, wages or a tithe."""

from collections.abc import Iterator
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.dues.debts import Debt, check_terms, owe, side_with_first
from ledger.dues.due import check_due, day_of, remind
from ledger.engine.action import Action, action
from ledger.engine.aggregate import FOREVER, Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy, choose, within
from ledger.journal.encoding import Json
from ledger.journal.steps import Step, step
from ledger.money.purse import BOTTOMLESS, balance_of, pay
from ledger.world.calendar import Almanac, today
from ledger.world.names import HOLDERS, kind_of, require
from ledger.world.reckoning import Date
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
        # The date that it is meant for, which a short month may lack, and whether that was typed.
        self.date: Json | None = None
        self.is_by_date = False
        self.entry = 0
        self.stopped_by: int | None = None
        # The debt that its missed payments add to, while that is open.
        self.debt: int | None = None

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
    def advance(self, due: int, date: Json | None = None) -> None:
        self.due, self.date, self.is_by_date = due, date, False

    @event("PutOn", topic="schedule.dated")
    def put_on(self, due: int, date: Json | None, by_date: bool = False) -> None:
        self.due, self.date = due, date
        self.is_by_date = date is not None and (by_date or self.is_by_date)

    @event("FellBehind", topic="schedule.fell_behind")
    def fall_behind(self, debt: int) -> None:
        self.debt = debt

    @event("Restated", topic="schedule.restated")
    def restate(self, amount: int) -> None:
        self.amount = amount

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


def date_of_payment(almanac: Almanac, schedule: Schedule) -> Date | None:
    """The date that the next of a month's or a year's payments is meant for."""
    dated = almanac.date_on(schedule.due)
    if dated is None or schedule.day_of_month is None:
        return None
    if schedule.date:
        return Date(**schedule.date)
    # The calendar has changed under it, so it is for the nearest such day of a month.
    reckoning, date = dated
    near = (reckoning.months_on(date._replace(day=schedule.day_of_month), months) for months in (0, 1, -1))
    return min(near, key=lambda each: abs(reckoning.days_between(date, reckoning.nearest(each))))


def _payday_after(view: View, schedule: Schedule, day: int, date: Date | None) -> tuple[int, Date | None]:
    """The payment that follows the one on `day`, which was meant for `date`."""
    dated = date and view.rely_on(Almanac).date_on(day)
    if not (date and dated):
        return _day_after(view, day, schedule.every, schedule.day_of_month), None
    reckoning, paid_on = dated
    periods = max(reckoning.months_between(date, paid_on), 0) // schedule.every
    while True:
        periods += 1
        following = reckoning.months_on(date, periods * schedule.every)
        if (days := reckoning.days_between(paid_on, reckoning.nearest(following))) > 0:
            return day + days, following


def _meant_for(view: View, schedule: Schedule) -> Date | None:
    is_counted_in_days = schedule.day_of_month is None or view.rules < 2
    return None if is_counted_in_days else date_of_payment(view.rely_on(Almanac), schedule)


def paydays(view: View, schedule: Schedule, last: int) -> Iterator[int]:
    """Each day up to `last` on which a payment is still to be made."""
    day, date = schedule.due, _meant_for(view, schedule)
    while day <= last:
        yield day
        day, date = _payday_after(view, schedule, day, date)


def last_payday(view: View, schedule: Schedule) -> int:
    """The day on which the latest payment that it has made or missed fell due, or 0."""
    for number in sorted(view.timeline.touching(schedule.id, 0), reverse=True):
        steps = () if view.undone_by(number) else reversed(view.entry(number).steps)
        for each in steps:
            if each.key.startswith("due.") and each.values.get("schedule") == schedule.number:
                return int(each.values.get("was_due") or each.values["day"])
    return 0


def make_payment(decision: Decision, schedule: Schedule, last: int) -> Step:
    """Make the next payment. If the purse cannot cover it, the whole of it is owed.

    Days are passing up to `last`, so a further payment that soon needs no reminder.
    """
    payer, payee, amount, purpose = schedule.payer, schedule.payee, schedule.amount, schedule.purpose
    day = schedule.due
    told = {"day": day, "schedule": schedule.number, "amount": amount, "purpose": purpose}
    if decision.rules >= 2 and day < today(decision):
        told |= {"day": today(decision), "was_due": day}
    remind(decision, Schedule.KIND, schedule.number, day, is_open=False)
    following, date = _payday_after(decision, schedule, day, _meant_for(decision, schedule))
    schedule.advance(following, date._asdict() if date else None)
    remind(decision, Schedule.KIND, schedule.number, schedule.due, is_open=schedule.due > last)
    if kind_of(payer) not in BOTTOMLESS and balance_of(decision, payer) < amount:
        return _miss(decision, schedule, told)
    _, stopped = decision.attempt(lambda: pay(decision, payer, payee, amount, purpose))
    if stopped:
        return _miss(decision, schedule, told)._replace(rule=stopped.rule)
    return step("due.paid", "G14", payer=payer, payee=payee, **told)


def _miss(decision: Decision, schedule: Schedule, told: Json) -> Step:
    payer, payee, amount = schedule.payer, schedule.payee, schedule.amount
    if schedule.debt and (debt := decision.rely_on(Debt, str(schedule.debt))).owed:
        debt.grow(amount)
        return step("due.missed", "G14", id=debt.number, debtor=payer, creditor=payee, owed=debt.owed, **told)
    debt = owe(decision, payer, payee, amount, schedule.purpose)
    if decision.rules >= 2:
        schedule.fall_behind(debt.number)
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
    # The date that `first` is meant for, which a short month may lack, and whether it was typed as one.
    date: Json | None = None
    by_date: bool = False

    def perform(self, decision: Decision) -> ScheduleChanged:
        for ref in (self.payer, self.payee):
            require(decision, ref, *HOLDERS)
        check_terms(decision, self.payer, self.payee, self.amount, "payment")
        unit = choose(self.unit, LONGEST, "unit of time")
        within(self.every, 1, LONGEST[unit], f"The number of {unit}s between payments")
        check_due(self.first)
        side_with_first(decision, self.payer, self.payee)
        day_of_month = _day_of_month(decision, self.first or today(decision)) if unit == MONTH else None
        due = self.first or _day_after(decision, today(decision), self.every, day_of_month)
        date = self._first_date(decision, unit) if decision.rules >= 2 else None
        if date and unit == MONTH:
            day_of_month, due = date.day, day_of(decision, date) or due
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
        if date:
            schedule.put_on(due, date._asdict(), self.by_date)
        decision.announce(
            "schedule.added", "G14", id=schedule.number, **terms, every=self.every, unit=unit, due=due
        )
        # A late entry belongs to an earlier day, so today's payment waits with any that it has missed.
        if due == today(decision) and not (decision.rules >= 2 and decision.call.happened):
            decision.tell([make_payment(decision, schedule, due)._replace(main=True)])
        remind(decision, Schedule.KIND, schedule.number, schedule.due)
        return ScheduleChanged(schedule.number, schedule.due)

    def _first_date(self, view: View, unit: str) -> Date | None:
        if not (self.by_date or unit == MONTH):
            return None
        dated = view.rely_on(Almanac).date_on(self.first or today(view))
        if self.date or dated is None:
            return Date(**self.date) if self.date else None
        reckoning, date = dated
        return date if self.first else reckoning.months_on(date, self.every)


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
