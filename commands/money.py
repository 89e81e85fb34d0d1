"""Accounts, payments and balances."""

from typing import Annotated

from typer import Argument

from commands.framework.arguments import Amount, NewName, Payer, Purpose, Purse, names_of
from commands.framework.context import Context
from commands.framework.verbs import Noun
from commands.renaming import add_rename
from ledger.money.actions import AddAccount, Pay, Split
from ledger.money.purse import money
from ledger.world.names import HOLDERS, WORLD
from projections.report import Report

commands = Noun()

account = commands.noun("account", "Shared purses, such as a party fund.", default="list")


@account.change("add")
def add(context: Context, name: NewName, purse: Purse = None) -> Report:
    """Open an account. It cannot go below zero."""
    return context.do(AddAccount(name, 0 if purse is None else context.money(purse)))


add_rename(account, "account")


@account.read("list")
def list_(context: Context) -> Report:
    """Each account, with its balance."""
    from projections.world import accounts

    return accounts(context.view)


def _with_balances(context: Context, report: Report) -> Report:
    now = (
        f"{name} {money(context.view, amount)}"
        for name, amount in report.data["balances"].items()
        if name != WORLD
    )
    return report.say(f"  Now: {', '.join(now)}.")


@commands.change("pay")
def pay(
    context: Context,
    payer: Payer,
    payee: Annotated[str, Argument(metavar="TO", autocompletion=names_of(*HOLDERS))],
    amount: Annotated[
        list[str], Argument(metavar="AMOUNT", help="Such as 12gp 5sp. A bare number is the main coin.")
    ],
    purpose: Purpose = "",
) -> Report:
    """Move money. `world` stands for everyone who is not in the ledger."""
    payment = Pay(context.holder(payer), context.holder(payee), context.money(" ".join(amount)), purpose)
    return _with_balances(context, context.do(payment))


@commands.change("split")
def split(
    context: Context,
    payer: Payer,
    amount: Amount,
    among: Annotated[
        list[str] | None,
        Argument(metavar="TO", help="Default: the party's PCs.", autocompletion=names_of(*HOLDERS)),
    ] = None,
    purpose: Purpose = "",
) -> Report:
    """Share money equally. What is left over stays with the payer."""
    from ledger.engine.decision import FIRST_PARTY
    from ledger.world.sheet import Sheet, members

    source = context.holder(payer)
    party = context.party or context.view.load(Sheet, source).party or FIRST_PARTY
    sharers = map(context.holder, among) if among else members(context.view, party)
    return _with_balances(context, context.do(Split(source, context.money(amount), tuple(sharers), purpose)))


@commands.read("balance")
def balance(
    context: Context,
    names: Annotated[list[str] | None, Argument(metavar="NAME", autocompletion=names_of(*HOLDERS))] = None,
) -> Report:
    """Who has what."""
    from ledger.world.sheet import members
    from projections.balances import balances

    only = [
        *map(context.holder, names or ()),
        *(members(context.view, context.party) if context.party else ()),
    ]
    return balances(context.view, context.model, only)
