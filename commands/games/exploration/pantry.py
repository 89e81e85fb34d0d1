"""`pantry`."""

from typing import Annotated

from typer import Argument

from commands.framework.arguments import Purpose, Why
from commands.framework.desk import Desk
from commands.framework.verbs import Noun
from ledger.engine.act import FIRST_PARTY
from ledger.games.exploration.pantry import AddToPantry, UseFromPantry, shelves, stocked_category
from ledger.games.exploration.portions import read_portions, totalled
from projections.games.exploration import pantry as reports
from projections.report import Report

commands = Noun()
pantry = commands.noun("pantry", "The restaurant's ingredients, by category.", default="show")

Typed = Annotated[list[str], Argument(metavar="PORTIONS", help='Such as "protein=3 spice=1" or "3 protein".')]


@pantry.read("show")
def show(desk: Desk) -> Report:
    """What is in stock, and what has been gained and used."""
    return reports.pantry(desk.view, desk.party or FIRST_PARTY)


@pantry.change("use")
def use(desk: Desk, portions: Typed, purpose: Purpose = "") -> Report:
    """Take portions out, to cook, deliver or lose them."""
    party, typed = desk.party or FIRST_PARTY, read_portions(" ".join(portions))
    wanted = tuple((stocked_category(desk.view, party, name), count) for name, count in typed)
    return desk.do(UseFromPantry(wanted, purpose)).add(reports.in_stock(desk.view, party))


@pantry.change("add")
def add(desk: Desk, portions: Typed, why: Why = "") -> Report:
    """Declare portions that no card gave, such as opening stock or a gift."""
    party = desk.party or FIRST_PARTY
    added = totalled(read_portions(" ".join(portions)), shelves(desk.view, party))
    return desk.do(AddToPantry(tuple(added.items()), why)).add(reports.in_stock(desk.view, party))
