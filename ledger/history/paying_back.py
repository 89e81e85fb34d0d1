"""The money that an undo moves: each payment reversed, and a retired character's part carried to their heir (G15)."""

from collections import Counter
from collections.abc import Iterator

from ledger.engine.decision import Decision
from ledger.journal.entry import Entry
from ledger.money.purse import Payment, Purse, check_funds, move_money, payments_in, transfer
from ledger.world.heirs import PASS_ON, RETIRE, succession

CARRIED = "journal.carried"
# A payment, and the entry of the retirement that calls for it.
Carried = tuple[Payment, int]


def pay_back(decision: Decision, entry: Entry) -> None:
    """Reverse an entry's payments exactly, latest first. Any that are carried come after those."""
    back = [Payment(each.payee, each.payer, *each[2:]) for each in reversed(payments_in(entry))]
    carried: list[Carried] = []
    if decision.rules >= 2:
        carried += _carried_since(decision, entry)
        carried += _to_heirs(decision, entry.number, _net([*back, *(each for each, _ in carried)]))
    # A retired purse may be short for a moment, until the heir makes it up. Only the end counts.
    for holder, change in _net([*back, *(each for each, _ in carried)]).items() if carried else ():
        if change < 0:
            check_funds(decision, holder, -change)
    for payment in back:
        (move_money if carried else transfer)(decision, payment)
        decision.explain(
            "journal.paid_back", "G2", payer=payment.payer, payee=payment.payee, amount=payment.amount
        )
    for (payer, payee, amount, _), retirement in carried:
        move_money(decision, Payment(payer, payee, amount, "inheritance"))
        decision.explain(CARRIED, "G15", payer=payer, payee=payee, amount=amount, retirement=retirement)


def _net(payments: list[Payment]) -> Counter[str]:
    net = Counter[str]()
    for payer, payee, amount, _ in payments:
        net.update({payer: -amount, payee: amount})
    return net


def _to_heirs(decision: Decision, since: int, net: Counter[str]) -> Iterator[Carried]:
    for holder, change in net.items():
        for retirement, who, heir in succession(decision, holder, since) if change else ():
            yield Payment(who, heir, change) if change > 0 else Payment(heir, who, -change), retirement


def _carried_since(decision: Decision, entry: Entry) -> Iterator[Carried]:
    """Undoing a retirement also takes back what other undos have carried because of it."""
    if entry.header.action not in (RETIRE, PASS_ON):
        return
    purse = Purse.blank(entry.header.args["who"]).id
    for later in decision.entries(decision.timeline.touching(purse, entry.number)):
        for step in later.steps:
            if step.key == CARRIED and step.values["retirement"] == entry.number:
                yield Payment(step.values["payee"], step.values["payer"], step.values["amount"]), entry.number
