"""Purses as text."""

from collections.abc import Mapping

from ledger.engine.view import View
from ledger.money.purse import money
from ledger.world.names import WORLD
from projections.documents.text import columns


def purse_lines(view: View, balances: Mapping[str, int]) -> list[str]:
    return columns(((name, money(view, amount)) for name, amount in balances.items()), right=[1])


def purses_now(view: View, balances: Mapping[str, int]) -> str:
    """The line that follows a payment."""
    now = (f"{name} {money(view, amount)}" for name, amount in balances.items() if name != WORLD)
    return f"  Now: {', '.join(now)}."
