"""Purses as text."""

from collections.abc import Mapping

from ledger.engine.view import View
from ledger.world.names import WORLD
from projections.documents.blocks import Items, Section, lined_up, under
from projections.documents.templates import say
from projections.documents.text import Text, join
from projections.engine.formatting import priced


def purse_lines(view: View, balances: Mapping[Text, int]) -> Items:
    return lined_up(((name, priced(view, amount)) for name, amount in balances.items()), right=[1])


def purses_now(view: View, balances: Mapping[str, int]) -> Section:
    """What follows a payment."""
    now = (say("{} {}", name, priced(view, amount)) for name, amount in balances.items() if name != WORLD)
    return under(say("Now: {}.", join(", ", now)))
