"""G15: moving the difference that an amendment makes."""

from collections.abc import Iterable, Iterator, Sequence

from ledger.dues.debts import Debt, keep_reminder, owe
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import Remedy
from ledger.money.purse import BOTTOMLESS, Payment, balance_of, money, pay
from ledger.world.heirs import successor
from ledger.world.names import Named, kind_of, name_of


def _named_heir(view: View, ref: str) -> str | None:
    """From the entry that retired them, since no aggregate keeps it."""
    named = view.rely_on(Named, ref)
    if not named.retired:
        return None
    for number in reversed(list(view.timeline.touching(named.id, after=0))):
        entry = view.entry(number)
        retires = any(step.key == "character.retired" and step.values["who"] == ref for step in entry.steps)
        if retires and view.undone_by(number) is None:
            return entry.header.args.get("heir")
    return None


def answering_for(view: View, ref: str, entry: int) -> str:
    """Who pays or gets this holder's part in an entry: themselves, or if they have retired their heir, or that one's."""
    if view.rules >= 2:
        return successor(view, ref, entry)
    line = [ref]
    while (heir := _named_heir(view, line[-1])) and heir not in line:
        line.append(heir)
    return line[-1]


def netted(decision: Decision, entry: int, differences: Iterable[Payment]) -> list[Payment]:
    """One payment for each pair of purses that it comes down to, with heirs in place of the retired."""
    totals: dict[tuple[str, str], Payment] = {}
    heirs: dict[str, str] = {}
    for each in differences:
        if each.amount and each.payer != each.payee:
            heirs |= {ref: answering_for(decision, ref, entry) for ref in each[:2] if ref not in heirs}
            payer, payee, amount = heirs[each.payer], heirs[each.payee], each.amount
            if (payee, payer) in totals:
                payer, payee, amount = payee, payer, -amount
            earlier = totals.get((payer, payee), Payment(payer, payee, 0, each.purpose))
            totals[payer, payee] = earlier._replace(amount=earlier.amount + amount)
    for ref, heir in heirs.items():
        if heir != ref:
            decision.explain("amend.heir", "G15", who=ref, heir=heir)
    return [
        each if each.amount > 0 else Payment(each.payee, each.payer, -each.amount, each.purpose)
        for each in totals.values()
        if each.amount and each.payer != each.payee
    ]


def in_turn(view: View, payments: Iterable[Payment]) -> Iterator[Payment]:
    """Whoever is short waits for what the same amendment pays them. Make each payment before taking the next."""
    left = list(payments)
    while left:
        awaiting = {each.payee for each in left} if view.rules >= 2 else set()
        ready = (each for each in left if each.payer not in awaiting or not _shortfall(view, each))
        left.remove(payment := next(ready, left[0]))
        yield payment


def _shortfall(view: View, payment: Payment) -> int:
    balance = balance_of(view, payment.payer)
    return 0 if kind_of(payment.payer) in BOTTOMLESS else max(payment.amount - max(balance, 0), 0)


def set_off(decision: Decision, payment: Payment, debts: Sequence[int]) -> Payment:
    """What is left to pay, once it has cancelled what earlier amendments left owing the other way."""
    for number in debts:
        debt = decision.rely_on(Debt, str(number))
        sides = [debt.debtor, debt.creditor]
        if decision.rules >= 2:
            sides = [successor(decision, ref, debt.entry) for ref in sides]
        is_opposite = sides == [payment.payee, payment.payer]
        # What was forgiven was never paid, so it is not paid back.
        unpaid = debt.amount - debt.paid if decision.rules >= 2 else debt.owed
        if is_opposite and (amount := min(unpaid, payment.amount)):
            _take_off(decision, debt, amount)
            payment = payment._replace(amount=payment.amount - amount)
    return payment


def _take_off(decision: Decision, debt: Debt, amount: int) -> None:
    if decision.rules >= 2:
        debt.restate(debt.amount - amount)
        tell_balance(decision, debt)
    else:
        debt.forgive(amount)
        keep_reminder(decision, debt)
        decision.explain("amend.set_off", "G15", id=debt.number, amount=amount, owed=debt.owed)


def tell_balance(decision: Decision, debt: Debt) -> None:
    """Say what is owed, now that an amendment has changed it."""
    keep_reminder(decision, debt)
    decision.explain(
        "amend.debt", "G15", id=debt.number, debtor=debt.debtor, creditor=debt.creditor, owed=debt.owed
    )


def settle(decision: Decision, payment: Payment, remedy: Remedy, *, may_owe: bool) -> int | None:
    """Make the payment. With `may_owe`, what the purse cannot cover becomes a debt, whose number is returned."""
    payer, payee, amount, purpose = payment
    balance, short = balance_of(decision, payer), _shortfall(decision, payment)
    if short and not may_owe:
        who, owed, held = name_of(decision, payer), money(decision, amount), money(decision, balance)
        decision.refuse("G2", f"{who} cannot pay {name_of(decision, payee)} {owed} with only {held}.", remedy)
        short = 0
    if amount > short:
        pay(decision, payer, payee, amount - short, purpose)
        decision.announce("amend.paid", "G15", payer=payer, payee=payee, amount=amount - short)
    if not short:
        return None
    debt = owe(decision, payer, payee, short, purpose)
    decision.announce("amend.owed", "G15", id=debt.number, debtor=payer, creditor=payee, amount=short)
    return debt.number
