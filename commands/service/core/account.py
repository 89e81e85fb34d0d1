"""`account`."""

from commands.service.arguments import NewName, Purse
from commands.service.context import Context
from commands.service.declaring import Group, Topic, any_player
from commands.service.renaming import add_rename
from ledger.money.actions import AddAccount
from projections.documents.answer import Answer
from projections.money.accounts import accounts

TOPIC = Topic.MONEY

account = Group("Shared purses, such as a party fund.", default="list")


@account.change("add")
def add(context: Context, name: NewName, purse: Purse = 0) -> Answer:
    """Open an account. It cannot go below zero."""
    return context.do(AddAccount(name, purse))


add_rename(account, "account")


@account.read("list", players=any_player)
def list_(context: Context) -> Answer:
    """Each account, with its balance."""
    return accounts(context.view)
