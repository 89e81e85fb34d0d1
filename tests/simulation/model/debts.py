"""Debts (G14)."""

from typing import NamedTuple

from tests.simulation.model.books import require
from tests.simulation.model.dates import When, when
from tests.simulation.model.money import Dealing
from tests.simulation.model.typed import belongs_to, command, cp


class Debt(NamedTuple):
    debtor: str
    creditor: str
    amount: int
    purpose: str
    entry: int
    # When it was recorded, or when the payment that it stands for fell due.
    day: int
    due: When | None = None
    paid: int = 0
    forgiven: int = 0
    # Whether all that was left of it has been forgiven.
    let_off: bool = False
    # The entry whose amendment left it standing.
    left_by: int | None = None

    @property
    def owed(self):
        return 0 if self.let_off else max(0, self.amount - self.paid - self.forgiven)


def owe(books, debtor, creditor, amount, purpose, day=None, **terms):
    number = books.next_number("debt")
    books.facts["debt", number] = Debt(
        debtor, creditor, amount, purpose, books.entry.number, day or books.today, **terms
    )
    return number


def change(books, number, **fields):
    books.facts["debt", number] = books.get("debt", number)._replace(**fields)


@command("debt add")
def add(books, debtor, creditor, amount, purpose="", due=None, lend=False):
    debtor, creditor = books.find(debtor), books.find(creditor)
    require(debtor != creditor, "a debt has two sides")
    belongs_to(books, debtor, creditor)
    number = owe(books, debtor, creditor, cp(amount), purpose, due=due and when(books, due))
    books.facts["owing", books.entry.number] = number, cp(amount)
    if lend:
        Dealing(creditor, (debtor,), cp(amount), purpose or "loan", number).make(books)


def _part_of(books, number, amount):
    debt = books.get("debt", int(number))
    require(debt and debt.owed, "no such debt is open")
    if moment := books.entry.happened:
        fell_by_then = moment[0] == "day" and debt.day <= moment[1]
        require(fell_by_then or books.is_by_then(debt.entry, moment), "it arose afterwards")
    part = cp(amount) if amount else debt.owed
    require(part <= debt.owed, "less is owed")
    require(not moment or part <= debt.owed - _added_since(books, int(number), moment), "less was owed then")
    return debt, part


def _added_since(books, number, moment):
    later = (it for it in books.entries.values() if it.command in ("debt raise", "debt pay", "debt forgive"))
    changes = (
        it.changes["debt", number]
        for it in later
        if ("debt", number) in it.changes
        and books.is_live(it.number)
        and not books.is_by_then(it.number, moment)
    )
    return sum(after.owed - before.owed for before, after in changes)


@command("debt pay")
def repay(books, number, amount=None, source=None, to=None):
    if "," in number:
        _repay_several(books, number.split(","), amount)
        return
    debt, part = _part_of(books, number, amount)
    payer, payee = books.find(source) if source else debt.debtor, books.find(to) if to else debt.creditor
    require(payer != payee, "a payment has two sides")
    belongs_to(books, debt.debtor, debt.creditor, payer, payee)
    change(books, int(number), paid=debt.paid + part)
    Dealing(payer, (payee,), part, debt.purpose or "debt repayment", int(number)).make(books)


def _repay_several(books, numbers, amount):
    owed = {number: _part_of(books, number, None)[0] for number in map(int, numbers)}
    left, paid = cp(amount) if amount else sum(each.owed for each in owed.values()), []
    require(left <= sum(each.owed for each in owed.values()), "less is owed")
    for number, debt in owed.items():
        if part := min(left, debt.owed):
            belongs_to(books, debt.debtor, debt.creditor)
            require(books.can_pay(debt.debtor, part) == part, "G2")
            paid.append(
                Dealing(debt.debtor, (debt.creditor,), part, debt.purpose or "debt repayment", number)
            )
            books.pay(debt.debtor, debt.creditor, part, paid[-1].purpose)
            change(books, number, paid=debt.paid + part)
            left -= part
    books.facts["repayments", books.entry.number] = tuple(paid)


@command("debt raise")
def add_to(books, number, amount):
    debt, _ = _part_of(books, number, None)
    belongs_to(books, debt.debtor, debt.creditor)
    change(books, int(number), amount=debt.amount + cp(amount))
    books.facts["owing", books.entry.number] = int(number), cp(amount)


@command("debt forgive")
def forgive(books, number, amount=None):
    debt, part = _part_of(books, number, amount)
    belongs_to(books, debt.debtor, debt.creditor)
    change(books, int(number), forgiven=debt.forgiven + part, let_off=part == debt.owed)
