"""Accounts, payments and balances."""

from typing import Annotated

from typer import Argument

from commands.framework.arguments import Amount, NewName, Payer, Purpose, Purse, names_of
from commands.framework.desk import Desk
from commands.framework.verbs import Noun
from commands.renaming import add_rename
from ledger.money.actions import AddAccount, Pay, Split
from ledger.money.purse import money
from ledger.world.names import HOLDERS, WORLD
from projections.report import Report

commands = Noun()

account = commands.noun("account", "Shared purses, such as a party fund.", default="list")


@account.change("add")
def add(desk: Desk, name: NewName, purse: Purse = None) -> Report:
    """Open an account. It cannot go below zero."""
    return desk.do(AddAccount(name, 0 if purse is None else desk.money(purse)))


add_rename(account, "account")


@account.read("list")
def list_(desk: Desk) -> Report:
    """Each account, with its balance."""
    from projections.world import accounts

    return accounts(desk.view)


def _with_balances(desk: Desk, report: Report) -> Report:
    now = (
        f"{name} {money(desk.view, amount)}"
        for name, amount in report.data["balances"].items()
        if name != WORLD
    )
    return report.say(f"  Now: {', '.join(now)}.")


@commands.change("pay")
def pay(
    desk: Desk,
    payer: Payer,
    payee: Annotated[str, Argument(metavar="TO", autocompletion=names_of(*HOLDERS))],
    amount: Annotated[
        list[str], Argument(metavar="AMOUNT", help="Such as 12gp 5sp. A bare number is the main coin.")
    ],
    purpose: Purpose = "",
) -> Report:
    """Move money. `world` stands for everyone who is not in the ledger."""
    payment = Pay(desk.holder(payer), desk.holder(payee), desk.money(" ".join(amount)), purpose)
    return _with_balances(desk, desk.do(payment))


@commands.change("split")
def split(
    desk: Desk,
    payer: Payer,
    amount: Amount,
    among: Annotated[
        list[str] | None,
        Argument(metavar="TO", help="Default: the party's PCs.", autocompletion=names_of(*HOLDERS)),
    ] = None,
    purpose: Purpose = "",
) -> Report:
    """Share money equally. What is left over stays with the payer."""
    from ledger.engine.act import FIRST_PARTY
    from ledger.world.sheet import Sheet, members

    source = desk.holder(payer)
    party = desk.party or desk.view.glance(Sheet, source).party or FIRST_PARTY
    sharers = map(desk.holder, among) if among else members(desk.view, party)
    return _with_balances(desk, desk.do(Split(source, desk.money(amount), tuple(sharers), purpose)))


@commands.read("balance")
def balance(
    desk: Desk,
    names: Annotated[list[str] | None, Argument(metavar="NAME", autocompletion=names_of(*HOLDERS))] = None,
) -> Report:
    """Who has what."""
    from ledger.world.sheet import members
    from projections.balances import balances

    only = [*map(desk.holder, names or ()), *(members(desk.view, desk.party) if desk.party else ())]
    return balances(desk.view, desk.model, only)
