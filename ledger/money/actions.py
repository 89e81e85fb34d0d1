"""Payments, splits and named accounts."""

from typing import NamedTuple

from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, Remedy
from ledger.money.purse import balance_of, check_funds, money, pay
from ledger.world.names import HOLDERS, WORLD, Added, add_named, kind_of, name_of, require
from ledger.world.sheet import Sheet


class Paid(NamedTuple):
    amount: int
    balances: dict[str, int]


class Shared(NamedTuple):
    share: int
    remainder: int
    balances: dict[str, int]


def _side_with_first_pc(decision: Decision, *holders: str) -> None:
    decision.side_with(
        next((decision.load(Sheet, ref).party for ref in holders if kind_of(ref) == "pc"), None)
    )


def _balances(decision: Decision, *holders: str) -> dict[str, int]:
    return {name_of(decision, holder): balance_of(decision, holder) for holder in holders}


@action("account.add")
class AddAccount(Action):
    name: str
    purse: int = 0

    def perform(self, decision: Decision) -> Added:
        account = add_named(decision, "account", self.name)
        decision.announce("account.added", account=account)
        if self.purse:
            pay(decision, WORLD, account, self.purse, "opening purse")
            decision.announce("character.purse", who=account, amount=self.purse)
        return Added(name_of(decision, account))


@action("money.pay")
class Pay(Action):
    payer: str
    payee: str
    amount: int
    purpose: str = ""

    def perform(self, decision: Decision) -> Paid:
        _side_with_first_pc(decision, self.payer, self.payee)
        pay(decision, self.payer, self.payee, self.amount, self.purpose)
        decision.announce(
            "money.paid", payer=self.payer, payee=self.payee, amount=self.amount, purpose=self.purpose
        )
        return Paid(self.amount, _balances(decision, self.payer, self.payee))


@action("money.split")
class Split(Action):
    """G2: equal shares, and the remainder stays with the payer, as does their own share."""

    payer: str
    amount: int
    among: tuple[str, ...]
    purpose: str = ""

    def perform(self, decision: Decision) -> Shared:
        require(decision, self.payer, *HOLDERS)
        others = [ref for ref in self.among if ref != self.payer]
        if not others:
            raise BadInput("There is nobody to split it with.")
        if twice := [ref for ref in self.among if self.among.count(ref) > 1]:
            payer, who = name_of(decision, self.payer), name_of(decision, twice[0])
            raise BadInput(f"{who} is named twice.", Remedy("money.second_share", payer=payer, who=who))
        share, remainder = divmod(self.amount, len(self.among))
        if share <= 0:
            raise BadInput(f"{money(decision, self.amount)} is too little to split {len(self.among)} ways.")
        _side_with_first_pc(decision, self.payer, *self.among)
        check_funds(decision, self.payer, self.amount)
        for ref in others:
            pay(decision, self.payer, ref, share, self.purpose)
        decision.announce(
            "money.split",
            "G2",
            payer=self.payer,
            amount=self.amount,
            among=self.among,
            share=share,
            purpose=self.purpose,
        )
        if remainder:
            decision.explain("money.remainder", "G2", payer=self.payer, amount=remainder)
        return Shared(share, remainder, _balances(decision, self.payer, *others))
