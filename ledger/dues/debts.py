"""G14: a debt is owed by any holder to any other."""

from typing import Any, NamedTuple

from eventsourcing.domain import event

from ledger.dues.due import check_due, remind
from ledger.engine.action import Action, action
from ledger.engine.aggregate import FOREVER, Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy
from ledger.journal.encoding import Json
from ledger.money.coins import LARGEST
from ledger.money.purse import balance_of, money, pay
from ledger.world.calendar import Almanac, Calendar
from ledger.world.names import HOLDERS, OWNERS, kind_of, name_of, require
from ledger.world.settings import COINS, HouseRule
from ledger.world.sheet import Sheet
from ledger.world.tally import next_number

# What the money is for, when the debt does not say.
LOAN, REPAYMENT = "loan", "debt repayment"


class Debt(Aggregate):
    KIND = "debt"

    def __init__(self) -> None:
        self.debtor = ""
        self.creditor = ""
        self.amount = 0
        self.purpose = ""
        self.due: int | None = None
        # The date that it is due on, if it was set by one.
        self.date: Json | None = None
        self.day = 0
        self.entry = 0
        # Each payer, payee and the sum repaid between them, the latest last.
        self.repaid: list[list[Any]] = []
        self.forgiven = 0
        # All that was left has been forgiven, whatever the amount turns out to have been.
        self.written_off = False

    @event("Incurred", topic="debt.incurred")
    def incur(
        self, debtor: str, creditor: str, amount: int, purpose: str, due: int | None, day: int, entry: int
    ) -> None:
        self.debtor, self.creditor, self.amount, self.purpose = debtor, creditor, amount, purpose
        self.due, self.day, self.entry = due, day, entry

    @event("Repaid", topic="debt.repaid")
    def repay(self, amount: int, payer: str, payee: str) -> None:
        self._count(amount, payer, payee)

    @event("Refunded", topic="debt.refunded")
    def refund(self, amount: int, payer: str, payee: str) -> None:
        self._count(-amount, payer, payee)

    def _count(self, amount: int, payer: str, payee: str) -> None:
        others = [each for each in self.repaid if each[:2] != [payer, payee]]
        self.repaid = [*others, [payer, payee, self.repaid_by(payer, payee) + amount]]

    def repaid_by(self, payer: str, payee: str) -> int:
        return sum(each[2] for each in self.repaid if each[:2] == [payer, payee])

    @event("Forgiven", topic="debt.forgiven")
    def forgive(self, amount: int) -> None:
        self.forgiven += amount
        self.written_off = not self.owed

    @event("Restated", topic="debt.restated")
    def restate(self, amount: int) -> None:
        self.amount = amount

    @event("Grew", topic="debt.grew")
    def grow(self, amount: int) -> None:
        self.amount += amount

    @event("PutOn", topic="debt.dated")
    def put_on(self, due: int | None, date: Json | None) -> None:
        self.due, self.date = due, date

    @event("Reworded", topic="debt.reworded")
    def reword(self, words: str) -> None:
        self.purpose = words

    @property
    def number(self) -> int:
        return int(self.key)

    @property
    def paid(self) -> int:
        return sum(amount for _, _, amount in self.repaid)

    @property
    def owed(self) -> int:
        return 0 if self.written_off else max(self.amount - self.paid - self.forgiven, 0)

    def open_until(self) -> int | None:
        return FOREVER if self.owed else None


class DebtChanged(NamedTuple):
    id: int
    amount: int
    owed: int
    balances: dict[str, int] | None = None


def has_purse(ref: str) -> bool:
    return kind_of(ref) in HOLDERS


def check_terms(view: View, payer: str, payee: str, amount: int, what: str) -> None:
    """Refuse a debt or a schedule that could never be paid."""
    # An amount means what it does only in this coinage.
    view.rely_on(HouseRule, COINS.name)
    if payer == payee:
        raise BadInput(f"{name_of(view, payer)} is on both sides of the {what}.")
    if not 0 < amount <= LARGEST:
        raise BadInput(f"A {what} must be of more than nothing, and at most {money(view, LARGEST)}.")


def side_with_first(decision: Decision, *refs: str) -> None:
    """G7: the entry belongs to the first party among these, or to the first PC's."""
    parties = (ref if kind_of(ref) == "party" else decision.load(Sheet, ref).party for ref in refs)
    decision.side_with(next(filter(None, parties), None))


def debt_numbered(view: View, number: int) -> Debt:
    debt = view.rely_on(Debt, str(number))
    if not debt.entry:
        raise BadInput(f"There is no debt {number}.", Remedy("debt.list"))
    return debt


def owe(
    decision: Decision,
    debtor: str,
    creditor: str,
    amount: int,
    purpose: str = "",
    due: int | None = None,
    day: int | None = None,
) -> Debt:
    """Start a debt, today or on an earlier `day`. The caller tells of it."""
    for ref in (debtor, creditor):
        require(decision, ref, *OWNERS)
    check_terms(decision, debtor, creditor, amount, "debt")
    check_due(due)
    debt = decision.rely_on(Debt, str(next_number(decision, Debt.KIND)))
    debt.incur(debtor, creditor, amount, purpose, due, day or decision.load(Calendar).day, decision.number)
    keep_reminder(decision, debt)
    return debt


def keep_reminder(decision: Decision, debt: Debt) -> None:
    """To be called whenever what is owed has changed."""
    remind(decision, Debt.KIND, debt.number, debt.due, is_open=debt.owed > 0)


def _part_of(view: View, debt: Debt, amount: int | None) -> int:
    """How much of a debt is meant. With no amount, all that is owed."""
    if not debt.owed:
        how = "forgiven" if debt.written_off else "settled"
        raise Refused("G14", f"Debt {debt.number} has been {how} already.", Remedy("debt.list"))
    if amount is not None and amount <= 0:
        raise BadInput("The amount must be more than nothing.")
    if amount is not None and amount > debt.owed:
        raise BadInput(f"Only {money(view, debt.owed)} is owed on debt {debt.number}.")
    return amount or debt.owed


def _balances(view: View, *holders: str) -> dict[str, int]:
    return {name_of(view, holder): balance_of(view, holder) for holder in holders}


@action("debt.add")
class AddDebt(Action):
    """With `lend`, the creditor hands the money over now."""

    debtor: str
    creditor: str
    amount: int
    purpose: str = ""
    due: int | None = None
    lend: bool = False
    # The date that `due` was given as.
    date: Json | None = None
    # The day on which it arose, if it is recorded late.
    day: int | None = None

    def perform(self, decision: Decision) -> DebtChanged:
        sides = (self.debtor, self.creditor)
        side_with_first(decision, *sides)
        debt = owe(decision, *sides, self.amount, self.purpose, self.due, self.day)
        if self.date and decision.rules >= 2:
            decision.rely_on(Almanac)
            debt.put_on(self.due, self.date)
        if self.lend:
            if purseless := [ref for ref in sides if not has_purse(ref)]:
                raise BadInput(f"{name_of(decision, purseless[0])} has no purse.", Remedy("debt.lend_apart"))
            pay(decision, self.creditor, self.debtor, self.amount, self.purpose or LOAN)
        decision.announce(
            "debt.lent" if self.lend else "debt.added",
            "G14",
            id=debt.number,
            debtor=self.debtor,
            creditor=self.creditor,
            amount=self.amount,
            purpose=self.purpose,
            due=self.due,
        )
        return DebtChanged(
            debt.number, self.amount, debt.owed, _balances(decision, *sides) if self.lend else None
        )


@action("debt.pay")
class PayDebt(Action):
    number: int
    amount: int | None = None
    payer: str | None = None
    payee: str | None = None

    def perform(self, decision: Decision) -> DebtChanged:
        debt = debt_numbered(decision, self.number)
        amount = _part_of(decision, debt, self.amount)
        payer, payee = self.payer or debt.debtor, self.payee or debt.creditor
        for ref, remedy in ((payer, "debt.name_payer"), (payee, "debt.name_payee")):
            if not has_purse(ref):
                raise BadInput(f"{name_of(decision, ref)} has no purse.", Remedy(remedy, id=self.number))
        side_with_first(decision, debt.debtor, debt.creditor, payer, payee)
        pay(decision, payer, payee, amount, debt.purpose or REPAYMENT)
        debt.repay(amount, payer, payee)
        keep_reminder(decision, debt)
        decision.announce(
            "debt.paid",
            "G14",
            id=self.number,
            debtor=debt.debtor,
            creditor=debt.creditor,
            payer=payer,
            payee=payee,
            amount=amount,
            about=debt.purpose,
            owed=debt.owed,
        )
        return DebtChanged(self.number, amount, debt.owed, _balances(decision, payer, payee))


class DebtsPaid(NamedTuple):
    paid: list[DebtChanged]
    balances: dict[str, int]


@action("debt.pay_several")
class PayDebts(Action):
    """An `amount` is for them all, and goes to each in turn as far as it reaches."""

    numbers: tuple[int, ...]
    amount: int | None = None
    payer: str | None = None
    payee: str | None = None

    def perform(self, decision: Decision) -> DebtsPaid:
        if len(set(self.numbers)) < len(self.numbers):
            raise BadInput("A debt is named twice.")
        owed = {number: _part_of(decision, debt_numbered(decision, number), None) for number in self.numbers}
        left = sum(owed.values()) if self.amount is None else self.amount
        if left <= 0:
            raise BadInput("The amount must be more than nothing.")
        if left > sum(owed.values()):
            raise BadInput(f"Only {money(decision, sum(owed.values()))} is owed on those debts.")
        paid, balances, party = [], dict[str, int](), None
        for number, most in owed.items():
            if part := min(left, most):
                done = PayDebt(number, part, self.payer, self.payee).perform(decision)
                paid.append(done._replace(balances=None))
                balances, left, party = balances | (done.balances or {}), left - part, party or decision.party
        decision.side_with(party)
        return DebtsPaid(paid, balances)


@action("debt.raise")
class RaiseDebt(Action):
    """Such as by interest. No money moves."""

    number: int
    amount: int
    purpose: str = ""

    def perform(self, decision: Decision) -> DebtChanged:
        debt = debt_numbered(decision, self.number)
        _part_of(decision, debt, None)
        if self.amount <= 0:
            raise BadInput("The amount must be more than nothing.")
        check_terms(decision, debt.debtor, debt.creditor, debt.amount + self.amount, "debt")
        side_with_first(decision, debt.debtor, debt.creditor)
        debt.grow(self.amount)
        decision.announce(
            "debt.raised",
            "G14",
            id=self.number,
            debtor=debt.debtor,
            creditor=debt.creditor,
            amount=self.amount,
            purpose=self.purpose,
            owed=debt.owed,
        )
        return DebtChanged(self.number, self.amount, debt.owed)


@action("debt.forgive")
class ForgiveDebt(Action):
    number: int
    amount: int | None = None
    why: str = ""

    def perform(self, decision: Decision) -> DebtChanged:
        debt = debt_numbered(decision, self.number)
        amount = _part_of(decision, debt, self.amount)
        side_with_first(decision, debt.debtor, debt.creditor)
        debt.forgive(amount)
        keep_reminder(decision, debt)
        decision.announce(
            "debt.forgiven",
            "G14",
            id=self.number,
            debtor=debt.debtor,
            creditor=debt.creditor,
            amount=amount,
            owed=debt.owed,
            why=self.why,
        )
        return DebtChanged(self.number, amount, debt.owed)
