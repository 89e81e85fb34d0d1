"""G15: for each kind of step whose amount can be amended, what the right amount changes."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from ledger.amending.amendment import Amendment
from ledger.amending.settling import tell_balance
from ledger.dues.debts import LOAN, REPAYMENT, Debt, debt_numbered
from ledger.dues.schedules import Schedule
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
    # The same for other steps that change with it, by entry and place.
    others: Mapping[tuple[int, int], Json] = {}


def _payment(decision: Decision, was: Json, amount: int) -> Restated:
    difference = Payment(was["payer"], was["payee"], amount - was["amount"], was["purpose"])
    return Restated({"amount": amount}, [difference])


def _opening_purse(decision: Decision, was: Json, amount: int) -> Restated:
    return Restated({"amount": amount}, [Payment(WORLD, was["who"], amount - was["amount"], "opening purse")])


def _price(decision: Decision, was: Json, amount: int) -> Restated:
    # The difference goes under the name that the price did, so that spending adds the two up.
    then = decision.as_of(decision.call.corrects or 0) if decision.rules >= 2 else decision
    purpose = was["purpose"] or name_of(then, was["item"])
    difference = Payment(was["payer"], was["payee"], amount - was["price"], purpose)
    return Restated({"price": amount}, [difference])


def _split(decision: Decision, was: Json, amount: int) -> Restated:
    share = amount // len(was["among"])
    if not share:
        raise BadInput(f"{money(decision, amount)} is too little to split {len(was['among'])} ways.")
    differences = [Payment(was["payer"], ref, share - was["share"], was["purpose"]) for ref in was["among"]]
    return Restated({"amount": amount, "share": share}, differences)


def _debt(decision: Decision, was: Json, amount: int) -> Restated:
    """For a step that began a debt, or added to it."""
    more = amount - was["amount"]
    owed = {"owed": max(was["owed"] + more, 0)} if "owed" in was else {}
    return Restated({"amount": amount} | owed, _owe_more(decision, was["id"], more))


def _owe_more(decision: Decision, number: int, more: int) -> list[Payment]:
    """Whatever has been repaid beyond the right amount goes back, the latest repayment first."""
    debt = debt_numbered(decision, number)
    amount = debt.amount + more
    if decision.rules < 2:
        refunds = _refund_excess(debt, amount)
    else:
        repayments = _repayments(decision, debt)
        refunds = _recount(debt, repayments.values(), amount)
    debt.restate(amount)
    tell_balance(decision, debt)
    return refunds


def _refund_excess(debt: Debt, amount: int) -> list[Payment]:
    refunds = []
    for payer, payee, repaid in reversed(debt.repaid):
        if (excess := min(debt.paid - amount, repaid)) > 0:
            debt.refund(excess, payer, payee)
            refunds.append(Payment(payer, payee, -excess, debt.purpose or REPAYMENT))
    return refunds


def _repayments(decision: Decision, debt: Debt) -> dict[int, Payment]:
    """By entry, what was really paid towards a debt: each repayment as it stands, before any of it went back."""
    found = {}
    for entry in decision.entries(decision.timeline.touching(debt.id, after=debt.entry)):
        for step in decision.rely_on(Amendment, str(entry.number)).applied_to(entry.steps):
            is_one = step.key == "debt.paid" and step.values["id"] == debt.number
            if is_one and decision.undone_by(entry.number) is None:
                found[entry.number] = Payment(
                    step.values["payer"], step.values["payee"], step.values["amount"]
                )
    return found


def _forgiven_before(decision: Decision, debt: Debt, entry: int) -> int:
    earlier = (number for number in decision.timeline.touching(debt.id, after=debt.entry) if number < entry)
    standing = decision.entries(number for number in earlier if decision.undone_by(number) is None)
    steps = (step for each in standing for step in each.steps if step.key == "debt.forgiven")
    return sum(step.values["amount"] for step in steps if step.values["id"] == debt.number)


def _recount(debt: Debt, repayments: Iterable[Payment], amount: int) -> list[Payment]:
    """Count the repayments again, the earliest first, as far as the amount goes. Returns what must move for that."""
    counted = Counter[tuple[str, str]]()
    for payer, payee, repaid, _ in repayments:
        counted[payer, payee] += min(repaid, amount - counted.total())
    counted.update({(payer, payee): 0 for payer, payee, _ in debt.repaid})
    differences = []
    for (payer, payee), right in counted.items():
        if more := right - debt.repaid_by(payer, payee):
            (debt.repay if more > 0 else debt.refund)(abs(more), payer, payee)
            differences.append(Payment(payer, payee, more, debt.purpose or REPAYMENT))
    return differences


def _loan(decision: Decision, was: Json, amount: int) -> Restated:
    lent = Payment(was["creditor"], was["debtor"], amount - was["amount"], was["purpose"] or LOAN)
    owed = _debt(decision, was, amount)
    return Restated(owed.values, [lent, *owed.differences])


def _repayment(decision: Decision, was: Json, amount: int) -> Restated:
    debt, payer, payee = debt_numbered(decision, was["id"]), was["payer"], was["payee"]
    more = amount - was["amount"]
    left = was["owed"] - more
    if more > debt.owed:
        raise BadInput(f"Only {money(decision, debt.owed)} more is owed on debt {debt.number}.")
    if decision.rules >= 2:
        entry = decision.call.corrects or 0
        repayments = _repayments(decision, debt) | {entry: Payment(payer, payee, amount)}
        differences = _recount(debt, repayments.values(), debt.amount)
        # The debt itself may have been amended since this was paid.
        left = debt.amount - sum(each.amount for number, each in repayments.items() if number <= entry)
        left -= _forgiven_before(decision, debt, entry)
    elif -more > debt.repaid_by(payer, payee):
        raise BadInput(f"Some of that has gone back already, when debt {debt.number} was amended.")
    else:
        (debt.repay if more > 0 else debt.refund)(abs(more), payer, payee)
        differences = [Payment(payer, payee, more, debt.purpose or REPAYMENT)]
    tell_balance(decision, debt)
    return Restated({"amount": amount, "owed": max(left, 0)}, differences)


def _fallen_due(decision: Decision, was: Json, amount: int) -> Restated:
    """One of a schedule's payments, made or missed. It keeps this amount if the schedule's is amended."""
    restated = (_payment if "payer" in was else _debt)(decision, was, amount)
    return restated._replace(values=restated.values | {"alone": True})


def _schedule(decision: Decision, was: Json, amount: int) -> Restated:
    """It had the wrong amount from the start, so each payment so far changes too."""
    schedule, more = decision.rely_on(Schedule, str(was["id"])), amount - was["amount"]
    differences, others, owed = [], dict[tuple[int, int], Json](), Counter[int]()
    for entry in decision.entries(decision.timeline.touching(schedule.id, after=schedule.entry - 1)):
        if decision.undone_by(entry.number) is not None:
            continue
        for place, step in enumerate(decision.rely_on(Amendment, str(entry.number)).applied_to(entry.steps)):
            told = step.values
            if step.key in FALLEN_DUE and told["schedule"] == schedule.number and not told.get("alone"):
                others[entry.number, place] = {"amount": amount}
                if "payer" in told:
                    differences += _payment(decision, told, amount).differences
                else:
                    owed[told["id"]] += more
                if "owed" in told:
                    others[entry.number, place]["owed"] = max(told["owed"] + owed[told["id"]], 0)
    schedule.restate(amount)
    for number, more_owed in owed.items():
        differences += _owe_more(decision, number, more_owed)
    return Restated({"amount": amount}, differences, others)


FALLEN_DUE = ("due.paid", "due.unpaid", "due.missed")
# The name of the step's amount, and what another amount changes.
AMENDABLE: dict[str, tuple[str, Callable[[Decision, Json, int], Restated]]] = {
    "money.paid": ("amount", _payment),
    "money.split": ("amount", _split),
    "character.purse": ("amount", _opening_purse),
    "item.bought": ("price", _price),
    "item.sold": ("price", _price),
    "debt.added": ("amount", _debt),
    "debt.raised": ("amount", _debt),
    "debt.lent": ("amount", _loan),
    "debt.paid": ("amount", _repayment),
    "schedule.added": ("amount", _schedule),
    **dict.fromkeys(FALLEN_DUE, ("amount", _fallen_due)),
}
