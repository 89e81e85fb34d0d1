"""G15: for each kind of step whose amount can be amended, what the right amount changes."""

from collections.abc import Callable
from typing import NamedTuple

from ledger.dues.debts import LOAN, REPAYMENT, Debt, debt_numbered, keep_reminder
from ledger.engine.decision import Decision
from ledger.errors import BadInput
from ledger.journal.encoding import Json
from ledger.money.purse import Payment, money
from ledger.world.names import WORLD, name_of


class Restated(NamedTuple):
    # The values of the step that change.
    values: Json
    # What is still to be paid. A negative amount goes the other way.
    differences: list[Payment]


def _payment(decision: Decision, was: Json, amount: int) -> Restated:
    difference = Payment(was["payer"], was["payee"], amount - was["amount"], was["purpose"])
    return Restated({"amount": amount}, [difference])


def _opening_purse(decision: Decision, was: Json, amount: int) -> Restated:
    return Restated({"amount": amount}, [Payment(WORLD, was["who"], amount - was["amount"], "opening purse")])


def _price(decision: Decision, was: Json, amount: int) -> Restated:
    purpose = was["purpose"] or name_of(decision, was["item"])
    difference = Payment(was["payer"], was["payee"], amount - was["price"], purpose)
    return Restated({"price": amount}, [difference])


def _split(decision: Decision, was: Json, amount: int) -> Restated:
    share = amount // len(was["among"])
    if not share:
        raise BadInput(f"{money(decision, amount)} is too little to split {len(was['among'])} ways.")
    differences = [Payment(was["payer"], ref, share - was["share"], was["purpose"]) for ref in was["among"]]
    return Restated({"amount": amount, "share": share}, differences)


def _debt(decision: Decision, was: Json, amount: int) -> Restated:
    """Whatever has been repaid beyond the right amount goes back, the latest repayment first."""
    debt, refunds = debt_numbered(decision, was["id"]), []
    for payer, payee, repaid in reversed(debt.repaid):
        if (excess := min(debt.paid - amount, repaid)) > 0:
            debt.refund(excess, payer, payee)
            refunds.append(Payment(payer, payee, -excess, debt.purpose or REPAYMENT))
    debt.restate(amount)
    _tell_balance(decision, debt)
    return Restated({"amount": amount}, refunds)


def _loan(decision: Decision, was: Json, amount: int) -> Restated:
    lent = Payment(was["creditor"], was["debtor"], amount - was["amount"], was["purpose"] or LOAN)
    values, refunds = _debt(decision, was, amount)
    return Restated(values, [lent, *refunds])


def _repayment(decision: Decision, was: Json, amount: int) -> Restated:
    debt, payer, payee = debt_numbered(decision, was["id"]), was["payer"], was["payee"]
    more = amount - was["amount"]
    if more > debt.owed:
        raise BadInput(f"Only {money(decision, debt.owed)} more is owed on debt {debt.number}.")
    if -more > debt.repaid_by(payer, payee):
        raise BadInput(f"Some of that has gone back already, when debt {debt.number} was amended.")
    if more > 0:
        debt.repay(more, payer, payee)
    else:
        debt.refund(-more, payer, payee)
    _tell_balance(decision, debt)
    values = {"amount": amount, "owed": max(was["owed"] - more, 0)}
    return Restated(values, [Payment(payer, payee, more, debt.purpose or REPAYMENT)])


def _tell_balance(decision: Decision, debt: Debt) -> None:
    keep_reminder(decision, debt)
    decision.explain(
        "amend.debt", "G15", id=debt.number, debtor=debt.debtor, creditor=debt.creditor, owed=debt.owed
    )


# The name of the step's amount, and what another amount changes.
AMENDABLE: dict[str, tuple[str, Callable[[Decision, Json, int], Restated]]] = {
    "money.paid": ("amount", _payment),
    "money.split": ("amount", _split),
    "character.purse": ("amount", _opening_purse),
    "item.bought": ("price", _price),
    "item.sold": ("price", _price),
    "debt.added": ("amount", _debt),
    "debt.lent": ("amount", _loan),
    "debt.paid": ("amount", _repayment),
}
