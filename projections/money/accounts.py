"""The named accounts."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.money.purse import balance_of
from ledger.world.names import everyone
from projections.documents.report import Report
from projections.money.purses import purse_lines


class AccountSummary(NamedTuple):
    name: str
    balance: int


def accounts(view: View) -> Report:
    found = [AccountSummary(each.name, balance_of(view, each.key)) for each in everyone(view, "account")]
    lines = purse_lines(view, dict(found)) or ["No accounts yet. Add one with `campaign account add`."]
    return Report({"accounts": found}, lines)
