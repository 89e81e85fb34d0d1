"""Waits, schedules and corrections of today's date (G3, G14)."""

from datetime import date, timedelta
from itertools import count
from typing import NamedTuple

from tests.simulation.model import debts
from tests.simulation.model.books import require
from tests.simulation.model.dates import When, date_of, months_after, on, when, whole_months
from tests.simulation.model.typed import belongs_to, command, cp

MONTHS_IN = {"month": 1, "2 months": 2, "year": 12}


class Schedule(NamedTuple):
    payer: str
    payee: str
    amount: int
    purpose: str
    # One of these two is its period.
    days: int | None
    months: int | None
    day_of_month: int | None = None
    due: When | None = None
    # Whether the date of its next payment was typed.
    typed: bool = False
    # The debt that its latest miss went to.
    debt: int | None = None

    def following(self, books, due):
        if self.days:
            return When(due.day + self.days)
        dates = (months_after(due.date, periods * self.months, self.day_of_month) for periods in count(1))
        return next(each for each in (on(books, each) for each in dates) if each.day > due.day)


class Fallen(NamedTuple):
    """One payment of a schedule."""

    schedule: int
    amount: int
    # The debt that it went to, if it was missed.
    debt: int | None
    day: int
    due: int
    # Whether it has been amended by itself.
    alone: bool = False


@command("schedule add")
def add(books, payer, payee, amount, every, purpose="", first=None):
    payer, payee, months = books.find(payer), books.find(payee), MONTHS_IN.get(every)
    require(payer != payee, "a payment has two sides")
    belongs_to(books, payer, payee)
    in_a_month = first == "in 1 month"
    start = when(books, first if first and not in_a_month else "today")
    schedule = Schedule(payer, payee, cp(amount), purpose, None if months else int(every), months)
    schedule = schedule._replace(typed=bool(start.date))
    if months:
        start = start._replace(date=date_of(books, start.day))
        schedule = schedule._replace(day_of_month=start.date.day)
    if in_a_month:
        start = schedule._replace(months=1).following(books, start)
    due = start if first else schedule.following(books, start)
    books.facts["schedule", books.next_number("schedule")] = schedule._replace(due=due)
    books.facts["scheduled", books.entry.number] = books.get("count of", "schedule")
    if due.day == books.today and not books.entry.happened:
        _pay_once(books, books.get("count of", "schedule"))


@command("schedule stop")
def stop(books, number):
    schedule = books.get("schedule", int(number))
    require(schedule and schedule.due, "no such schedule is running")
    day = books.day_of(books.entry.happened) if books.entry.happened else books.today
    began = next(entry for entry, each in books.every("scheduled").items() if each == int(number))
    require(not books.entry.happened or books.is_by_then(began, books.entry.happened), "it began later")
    made = (it.due for each in books.every("fallen").values() for it in each if it.schedule == int(number))
    require(max(made, default=0) <= day < schedule.due.day, "a payment would be lost, or has been made since")
    belongs_to(books, schedule.payer, schedule.payee)
    books.facts["schedule", int(number)] = schedule._replace(due=None)


def _pay_once(books, number):
    schedule = books.get("schedule", number)
    payer, payee, amount, purpose = schedule[:4]
    debt = None
    if books.can_pay(payer, amount) == amount:
        books.pay(payer, payee, amount, purpose, day=books.today)
    elif schedule.debt and books.get("debt", schedule.debt).owed:
        debt = schedule.debt
        debts.change(books, debt, amount=books.get("debt", debt).amount + amount)
    else:
        debt = debts.owe(books, payer, payee, amount, purpose, books.today)
    books.entry.missed += bool(debt)
    fallen = books.get("fallen", books.entry.number, default=())
    books.facts["fallen", books.entry.number] = (
        *fallen,
        Fallen(number, amount, debt, books.today, schedule.due.day),
    )
    books.facts["schedule", number] = schedule._replace(
        due=schedule.following(books, schedule.due), typed=False, debt=debt or schedule.debt
    )


def _payments_due(books):
    return sorted((each.due.day, number) for number, each in books.every("schedule").items() if each.due)


@command("day next")
def wait(books, days):
    for _ in range(int(days)):
        books.evenings[books.today] = dict(books.facts), dict(books.purses)
        books.facts["day",] += 1
        while (due := _payments_due(books)) and due[0][0] <= books.today:
            _pay_once(books, due[0][1])


@command("day label")
def label(books, text):
    right, wrong = date.fromisoformat(text), books.get("day 0") and date_of(books, books.today)
    whole = whole_months(wrong, right) if wrong else 0
    months_out = whole and whole_months(wrong, right + timedelta(15 if whole > 0 else -15))
    books.facts["day 0",] = right - timedelta(books.today)
    for number, debt in books.every("debt").items():
        if debt.owed and debt.due and debt.due.date:
            debts.change(books, number, due=When(max(on(books, debt.due.date).day, 1), debt.due.date))
    for number, schedule in sorted(books.every("schedule").items()):
        if not (schedule.due and schedule.due.date):
            continue
        due = schedule.due.date
        if schedule.months and not schedule.typed:
            periods = int(months_out / schedule.months)
            due = months_after(due, periods * schedule.months, schedule.day_of_month)
        # One that the correction passes over is made today.
        # After a correction by months, or if it was overdue already, it waits for the next day.
        day = max(on(books, due).day, min(books.today, schedule.due.day))
        books.facts["schedule", number] = schedule._replace(due=When(day, due))
        if day <= books.today < schedule.due.day and not months_out:
            _pay_once(books, number)
