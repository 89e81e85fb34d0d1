"""`account`."""

from typing import Annotated

from commands.service.arguments import NewName, Purse, named
from commands.service.context import Context
from commands.service.declaring import Group, Topic, any_player
from commands.service.parameters import Argument
from commands.service.renaming import add_rename
from ledger.money.actions import AddAccount
from projections.documents.answer import Answer
from projections.money.accounts import account_head, accounts
from projections.overviews.dossier import dossier

TOPIC = Topic.MONEY

account = Group("Shared purses, such as a party fund.", default="list")


@account.change("add")
def add(context: Context, name: NewName, purse: Purse = 0) -> Answer:
    """Open an account. It cannot go below zero."""
    return context.do(AddAccount(name, purse))


add_rename(account, "account")


@account.read("show", players=any_player)
def show(context: Context, name: Annotated[str, Argument("NAME", named("account"))]) -> Answer:
    """An account's balance, things, counters, debts and latest dealings."""
    return account_head(context.view, name).add(dossier(context.view, context.model, name, gm=context.gm))


@account.read("list", players=any_player)
def list_(context: Context) -> Answer:
    """Each account, with its balance."""
    return accounts(context.view)
