"""`pantry`."""

from collections.abc import Mapping
from typing import Annotated, Any

from commands.service.arguments import Purpose, Why
from commands.service.context import Context
from commands.service.declaring import Group, any_player
from commands.service.games.exploration._explore_moves import party_to_name
from commands.service.parameters import Argument, ValueType
from commands.service.suggestions import suggest
from ledger.games.exploration.pantry import AddToPantry, UseFromPantry, shelves, stocked_category
from ledger.games.exploration.portions import Portions, read_portions, totalled
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.games.exploration import pantry as reports

pantry = Group("The restaurant's ingredients, by category.", default="show")

PORTIONS = ValueType("portions", lambda _, typed: read_portions(typed))
Given = Annotated[
    Portions, Argument("PORTIONS", PORTIONS, 'Such as "protein=3 spice=1" or "3 protein".', joined=" ")
]


def _party_member(context: Context, arguments: Mapping[str, Any]) -> None:
    """G11: a pantry is the whole party's."""
    context.require_member(context.party_meant)


@pantry.read("show", players=any_player)
def show(context: Context) -> Answer:
    """What is in stock, and what has been gained and used."""
    view, party = context.view, context.party_meant
    report = reports.pantry_report(view, party)
    if shelves(view, party):
        return report
    start = suggest("explore start", {"stars": 1}, party=party_to_name(view, party))
    return report.note("It is empty." if context.seat else say("It is empty. Forage with {}.", start))


@pantry.change("use", players=_party_member)
def use(context: Context, portions: Given, purpose: Purpose = "") -> Answer:
    """Take portions out, to cook, deliver or lose them."""
    party = context.party_meant
    wanted = tuple((stocked_category(context.view, party, name), count) for name, count in portions)
    return context.do(UseFromPantry(wanted, purpose)).add(reports.in_stock(context.view, party))


@pantry.change("add")
def add(context: Context, portions: Given, why: Why = "") -> Answer:
    """Declare portions that no card gave, such as opening stock or a gift."""
    party = context.party_to_receive()
    added = totalled(portions, shelves(context.view, party))
    return context.do(AddToPantry(tuple(added.items()), why)).add(reports.in_stock(context.view, party))
