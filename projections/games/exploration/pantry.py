"""The pantry in words."""

from collections.abc import Mapping
from typing import NamedTuple

from ledger.engine.view import View
from ledger.games.exploration.pantry import pantry_name, shelves, stock
from ledger.games.exploration.restaurant import Restaurant
from ledger.journal.encoding import Json
from ledger.world.names import everyone
from ledger.world.parties import has_several_parties
from projections.documents.answer import Answer
from projections.documents.blocks import section, titled, under
from projections.documents.tables import headed
from projections.documents.templates import say
from projections.documents.text import Words, listed
from projections.engine.formatting import Formatter, Phrase, named


class InStock(NamedTuple):
    pantry: dict[str, int]


class PantryView(NamedTuple):
    party: Words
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


def _whose(formatter: Formatter, values: Json) -> Words:
    return formatter.fill("[{party:name}'s]", values) or "The"


PHRASES: dict[str, Phrase] = {
    "pantry.added": lambda t, v: (
        say("{} pantry gains {}", _whose(t, v), spelled(v["gained"])) + t.fill("[: {why}].", v)
    ),
    "pantry.lost": lambda t, v: (
        say("{} pantry loses {}", _whose(t, v), spelled(v["lost"])) + t.fill("[: {why}].", v)
    ),
    "pantry.used": lambda t, v: (
        say("{} kitchen uses {}", _whose(t, v), spelled(v["used"])) + t.fill("[ for {purpose}].", v)
    ),
}


def in_stock(view: View, party: str) -> Answer:
    held = stock(view, party)
    return Answer(InStock(held), under(f"{pantry_name(view, party)} holds {spelled(held) or 'nothing'}."))


def pantry_report(view: View, party: str) -> Answer:
    found, restaurant = shelves(view, party), view.load(Restaurant, party)
    rows = [
        (name, f"{each.portions:,}", f"{each.gained:,}", f"{each.used:,}") for name, each in found.items()
    ]
    data = PantryView(
        party=named(view, party),
        portions=stock(view, party),
        gained={name: shelf.gained for name, shelf in found.items()},
        used={name: shelf.used for name, shelf in found.items() if shelf.used},
        tier=restaurant.tier,
        die=restaurant.die,
    )
    whose = say("{}: ", data.party) if has_several_parties(view) else ""
    title = say("{}Pantry of a tier {} restaurant, which yields a {}", whose, restaurant.tier, restaurant.die)
    table = headed(("Category", "Portions", "Gained", "Used"), rows, right=[1, 2, 3])
    return Answer(data, titled("pantry", title, table))


def pantries_report(view: View) -> Answer:
    """A line for each party that has anything in stock."""
    parties = everyone(view, "party")
    held = {party.name: portions for party in parties if (portions := stock(view, party.key))}
    lines = [f"{name}: {spelled(each)}" if len(parties) > 1 else spelled(each) for name, each in held.items()]
    return Answer(Pantries(held or None), section("pantry", "Pantry", *lines))
