"""The pantry in words."""

from collections.abc import Mapping
from typing import NamedTuple

from ledger.engine.view import View
from ledger.games.exploration.pantry import pantry_name, shelves, stock
from ledger.games.exploration.restaurant import Restaurant
from ledger.journal.encoding import Json
from ledger.world.names import everyone, name_of
from ledger.world.parties import has_several_parties
from projections.documents.report import Report
from projections.documents.text import columns, heading, listed, section
from projections.engine.formatting import Formatter, Phrase


class InStock(NamedTuple):
    pantry: dict[str, int]


class PantryView(NamedTuple):
    party: str
    portions: dict[str, int]
    gained: dict[str, int]
    used: dict[str, int]
    tier: int
    die: str


class Pantries(NamedTuple):
    pantries: dict[str, dict[str, int]] | None = None


def spelled(portions: Mapping[str, int]) -> str:
    """Such as "7 fruit and 4 grain"."""
    return listed(f"{count:,} {name}" for name, count in sorted(portions.items())) if portions else ""


def _whose(formatter: Formatter, values: Json) -> str:
    return formatter.fill("[{party:name}'s]", values) or "The"


PHRASES: dict[str, Phrase] = {
    "pantry.added": lambda t, v: (
        f"{_whose(t, v)} pantry gains {spelled(v['gained'])}" + t.fill("[: {why}].", v)
    ),
    "pantry.lost": lambda t, v: f"{_whose(t, v)} pantry loses {spelled(v['lost'])}" + t.fill("[: {why}].", v),
    "pantry.used": lambda t, v: (
        f"{_whose(t, v)} kitchen uses {spelled(v['used'])}" + t.fill("[ for {purpose}].", v)
    ),
}


def in_stock(view: View, party: str) -> Report:
    held = stock(view, party)
    return Report(InStock(held), [f"  {pantry_name(view, party)} holds {spelled(held) or 'nothing'}."])


def pantry_report(view: View, party: str) -> Report:
    found, restaurant = shelves(view, party), view.load(Restaurant, party)
    rows = [
        (name, f"{each.portions:,}", f"{each.gained:,}", f"{each.used:,}") for name, each in found.items()
    ]
    data = PantryView(
        party=name_of(view, party),
        portions=stock(view, party),
        gained={name: shelf.gained for name, shelf in found.items()},
        used={name: shelf.used for name, shelf in found.items() if shelf.used},
        tier=restaurant.tier,
        die=restaurant.die,
    )
    whose = f"{data.party}: " if has_several_parties(view) else ""
    lines = columns([("Category", "Portions", "Gained", "Used"), *rows], right=[1, 2, 3], indent="  ")
    return Report(
        data,
        [
            heading(f"{whose}Pantry of a tier {restaurant.tier} restaurant, which yields a {restaurant.die}"),
            *(lines if rows else []),
        ],
    )


def pantries_report(view: View) -> Report:
    """A line for each party that has anything in stock."""
    parties = everyone(view, "party")
    held = {party.name: portions for party in parties if (portions := stock(view, party.key))}
    lines = [f"{name}: {spelled(each)}" if len(parties) > 1 else spelled(each) for name, each in held.items()]
    return Report(Pantries(held or None), section("Pantry", lines))
