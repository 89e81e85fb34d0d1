"""G2: every payment has two sides, and some purses cannot go below zero."""

from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate, OnUndo
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Remedy
from ledger.journal.encoding import decode
from ledger.journal.entry import Entry
from ledger.money.coins import LARGEST, Coinage
from ledger.world.names import HOLDERS, WORLD, kind_of, name_of, require
from ledger.world.settings import COINS, HouseRule

DEBITED, CREDITED = "purse.debited", "purse.credited"
BOTTOMLESS = (WORLD, "npc")


class Purse(Aggregate):
    KIND = "purse"
    # Undo pays the money back instead, so a payment can be undone at any age.
    ON_UNDO = OnUndo.KEEP

    def __init__(self) -> None:
        self.balance = 0

    @event("Debited", topic=DEBITED)
    def debit(self, amount: int, payee: str, purpose: str = "") -> None:
        self.balance -= amount

    @event("Credited", topic=CREDITED)
    def credit(self, amount: int, payer: str) -> None:
        self.balance += amount


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: int
    purpose: str = ""


def coinage(view: View) -> Coinage:
    return Coinage.read(view.load(HouseRule, COINS.name).value or COINS.default)


def money(view: View, amount: int) -> str:
    return coinage(view).format(amount)


def balance_of(view: View, holder: str) -> int:
    return view.load(Purse, holder).balance


def pay(decision: Decision, payer: str, payee: str, amount: int, purpose: str = "") -> None:
    for holder in (payer, payee):
        require(decision, holder, *HOLDERS)
    # An amount means what it does only in this coinage.
    decision.rely_on(HouseRule, COINS.name)
    if payer == payee:
        raise BadInput(f"{name_of(decision, payer)} is on both sides of the payment.")
    if amount <= 0:
        raise BadInput("A payment must be of more than nothing.")
    transfer(decision, Payment(payer, payee, amount, purpose))


def check_funds(decision: Decision, payer: str, amount: int) -> None:
    balance = balance_of(decision, payer)
    if amount > balance and kind_of(payer) not in BOTTOMLESS:
        decision.refuse(
            "G2",
            f"{name_of(decision, payer)} cannot pay {money(decision, amount)} with only {money(decision, balance)}.",
            Remedy("money.short", who=name_of(decision, payer), short=money(decision, amount - balance)),
        )


def transfer(decision: Decision, payment: Payment) -> None:
    check_funds(decision, payment.payer, payment.amount)
    move_money(decision, payment)


def move_money(decision: Decision, payment: Payment) -> None:
    """The caller has checked the funds."""
    payer, payee, amount, purpose = payment
    source, target = decision.load(Purse, payer), decision.load(Purse, payee)
    if max(amount - source.balance, target.balance + amount) > 9 * LARGEST:
        raise BadInput("That would make a balance larger than the ledger can hold.")
    source.debit(amount, payee, purpose)
    target.credit(amount, payer)


def payments_in(entry: Entry) -> list[Payment]:
    # Not through `entry.facts`: a rebuild calls this for every entry.
    return [
        Payment(key.partition(":")[2], **decode(data))
        for key, _, topic, data in entry.events
        if topic == DEBITED
    ]
