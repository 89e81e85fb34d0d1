"""The named accounts."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.money.purse import balance_of
from ledger.world.names import everyone
from projections.documents.answer import Answer
from projections.documents.blocks import either, labelled, titled
from projections.documents.templates import say
from projections.documents.text import Text, name_text
from projections.engine.formatting import named, priced
from projections.money.purses import purse_lines


class AccountSummary(NamedTuple):
    name: Text
    balance: int


def account_head(view: View, ref: str) -> Answer:
    """The head of an account's dossier."""
    found = AccountSummary(named(view, ref), balance_of(view, ref))
    facts = labelled([("Balance", priced(view, found.balance))])
    return Answer(found, titled("account", say("{} (account)", found.name), facts))


def accounts(view: View) -> Answer:
    found = [
        AccountSummary(name_text(each.name, each.key), balance_of(view, each.key))
        for each in everyone(view, "account")
    ]
    lines = either(purse_lines(view, dict(found)), say("No accounts yet. Add one with `account add`."))
    return Answer({"accounts": found}, lines)
