"""`pantry`."""

from typing import Annotated

from commands.service.arguments import Purpose, Why
from commands.service.context import Context
from commands.service.declaring import Group, any_player
from commands.service.parameters import Argument
from ledger.engine.decision import FIRST_PARTY
from ledger.games.exploration.pantry import AddToPantry, UseFromPantry, shelves, stocked_category
from ledger.games.exploration.portions import read_portions, totalled
from projections.games.exploration import pantry as reports
from projections.report import Report

pantry = Group("The restaurant's ingredients, by category.", default="show")

Typed = Annotated[list[str], Argument(metavar="PORTIONS", help='Such as "protein=3 spice=1" or "3 protein".')]


@pantry.read("show", players=any_player)
def show(context: Context) -> Report:
    """What is in stock, and what has been gained and used."""
    return reports.pantry(context.view, context.party or FIRST_PARTY)


@pantry.change("use")
def use(context: Context, portions: Typed, purpose: Purpose = "") -> Report:
    """Take portions out, to cook, deliver or lose them."""
    party, typed = context.party or FIRST_PARTY, read_portions(" ".join(portions))
    wanted = tuple((stocked_category(context.view, party, name), count) for name, count in typed)
    return context.do(UseFromPantry(wanted, purpose)).add(reports.in_stock(context.view, party))


@pantry.change("add")
def add(context: Context, portions: Typed, why: Why = "") -> Report:
    """Declare portions that no card gave, such as opening stock or a gift."""
    party = context.party or FIRST_PARTY
    added = totalled(read_portions(" ".join(portions)), shelves(context.view, party))
    return context.do(AddToPantry(tuple(added.items()), why)).add(reports.in_stock(context.view, party))
