"""Payments, splits and named accounts."""

from ledger.engine.act import Act
from ledger.engine.action import Action, action
from ledger.errors import BadInput
from ledger.journal.encoding import Json
from ledger.money.purse import balance_of, check_funds, money, pay
from ledger.world.names import HOLDERS, WORLD, christen, kind_of, name_of, require
from ledger.world.sheet import Sheet


def _side_with_first_pc(act: Act, *holders: str) -> None:
    act.side_with(next((act.glance(Sheet, ref).party for ref in holders if kind_of(ref) == "pc"), None))


def _balances(act: Act, *holders: str) -> Json:
    return {name_of(act, holder): balance_of(act, holder) for holder in holders}


@action("account.add")
class AddAccount(Action):
    name: str
    purse: int = 0

    def perform(self, act: Act) -> Json:
        account = christen(act, "account", self.name)
        act.announce("account.added", account=account)
        if self.purse:
            pay(act, WORLD, account, self.purse, "opening purse")
            act.announce("character.purse", who=account, amount=self.purse)
        return {"name": name_of(act, account)}


@action("money.pay")
class Pay(Action):
    payer: str
    payee: str
    amount: int
    purpose: str = ""

    def perform(self, act: Act) -> Json:
        _side_with_first_pc(act, self.payer, self.payee)
        pay(act, self.payer, self.payee, self.amount, self.purpose)
        act.announce(
            "money.paid", payer=self.payer, payee=self.payee, amount=self.amount, purpose=self.purpose
        )
        return {"amount": self.amount, "balances": _balances(act, self.payer, self.payee)}


@action("money.split")
class Split(Action):
    """G2: equal shares, and the remainder stays with the payer, as does their own share."""

    payer: str
    amount: int
    among: tuple[str, ...]
    purpose: str = ""

    def perform(self, act: Act) -> Json:
        require(act, self.payer, *HOLDERS)
        others = [ref for ref in self.among if ref != self.payer]
        if not others:
            raise BadInput("There is nobody to split it with.")
        if twice := [ref for ref in self.among if self.among.count(ref) > 1]:
            raise BadInput(
                f"{name_of(act, twice[0])} is named twice.", "Give a second share with `campaign pay`."
            )
        share, remainder = divmod(self.amount, len(self.among))
        if share <= 0:
            raise BadInput(f"{money(act, self.amount)} is too little to split {len(self.among)} ways.")
        _side_with_first_pc(act, self.payer, *self.among)
        check_funds(act, self.payer, self.amount)
        for ref in others:
            pay(act, self.payer, ref, share, self.purpose)
        act.announce(
            "money.split",
            "G2",
            payer=self.payer,
            amount=self.amount,
            among=self.among,
            share=share,
            purpose=self.purpose,
        )
        if remainder:
            act.explain("money.remainder", "G2", payer=self.payer, amount=remainder)
        return {"share": share, "remainder": remainder, "balances": _balances(act, self.payer, *others)}
