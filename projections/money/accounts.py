"""The named accounts."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.money.purse import balance_of
from ledger.world.names import everyone
from projections.documents.answer import Answer
from projections.documents.blocks import either
from projections.documents.templates import say
from projections.documents.text import Text, name_text
from projections.money.purses import purse_lines


class AccountSummary(NamedTuple):
    name: Text
    balance: int


def accounts(view: View) -> Answer:
    found = [
        AccountSummary(name_text(each.name, each.key), balance_of(view, each.key))
        for each in everyone(view, "account")
    ]
    lines = either(purse_lines(view, dict(found)), say("No accounts yet. Add one with `account add`."))
    return Answer({"accounts": found}, lines)
