"""The effects that levels buy, by category, and the Facets."""

from typing import NamedTuple

from ledger.cards.playing import SUITS
from ledger.effects.applying import effects_are_applied
from ledger.engine.view import View
from ledger.games.levels.catalogue import FAILURE, KINDS, SUCCESS, Effect, effects, facets, spelled
from ledger.games.levels.result import Result, Tally
from ledger.games.levels.search import Wanted
from ledger.games.levels.uses import uses_of
from ledger.values import Inline
from projections.documents.answer import Answer
from projections.documents.blocks import Block, lined_up, section, titled
from projections.documents.spans import Blank
from projections.documents.tables import headed
from projections.documents.templates import say
from projections.documents.text import Words
from projections.engine.formatting import named
from projections.games.levels.levels import tally


class Price(NamedTuple):
    cost: int
    or_more: bool
    text: str
    # L7: what there is to choose among.
    uses: tuple[str, ...] = ()


class ListedEffect(NamedTuple):
    name: str
    kind: str
    category: str
    facet: str | None
    # Those of the lowest price.
    cost: int
    text: str
    prices: list[Price]


class Menu(NamedTuple):
    effects: list[ListedEffect]


class AffordableMenu(NamedTuple):
    test: int
    unspent: Inline[Tally]
    effects: list[ListedEffect]


class ListedFacet(NamedTuple):
    name: str
    tao: str
    suit: str
    anti: str
    success: str
    failure: str


class Facets(NamedTuple):
    facets: list[ListedFacet]


def _choices(effect: Effect, levels: int) -> tuple[str, ...]:
    return tuple(use.name for use in uses_of(effect, levels) if use.name)


def _prices(effect: Effect, wanted: Wanted, result: Result | None) -> list[Price]:
    """One row for each number of levels at which the effect does something new."""
    last = len(effect.texts) if effect.of_facet else effect.cost
    costs = range(effect.cost, last + 1) if wanted.levels is None else [wanted.levels]
    return [
        Price(
            cost,
            effect.of_facet and cost == last and wanted.levels is None,
            effect.text(cost),
            _choices(effect, cost),
        )
        for cost in costs
        if result is None or cost <= result.left(effect.kind)
    ]


def _effects(wanted: Wanted, result: Result | None) -> list[ListedEffect]:
    offered = [
        each for each in wanted.among(list(effects().values())) if result is None or result.offers(each)
    ]
    offered.sort(key=lambda each: (not each.of_facet, each.category, KINDS.index(each.kind), each.cost))
    found = []
    for each in offered:
        if prices := _prices(each, wanted, result):
            facet, lowest = each.category if each.of_facet else None, prices[0]
            found.append(
                ListedEffect(each.name, each.kind, each.category, facet, lowest.cost, lowest.text, prices)
            )
    return found


def menu(view: View, wanted: Wanted, result: Result | None) -> Answer:
    """What a test can still pay for; with no test, everything."""
    found = _effects(wanted, result)
    applied = effects_are_applied(view)
    rows: dict[str, list[tuple[str, str, Words]]] = {}
    for each in found:
        category = f"{each.category} (Facet)" if each.facet else each.category
        for price in each.prices:
            cost = spelled(each.kind, price.cost) + (" or more" if price.or_more else "")
            choice = say(" (`--use {}`)", Blank("|".join(price.uses))) if applied and price.uses else ""
            rows.setdefault(category, []).append((each.name, cost, price.text + choice))
    parts: list[Block] = [section("category", title, lined_up(effects)) for title, effects in rows.items()]
    if result is None:
        return Answer(Menu(found), *parts or ["No effect fits those options."])
    title = say(
        "{} has {} unspent, from entry {:entry}", named(view, result.who), tally(result.unspent), result.entry
    )
    return Answer(
        AffordableMenu(result.entry, result.unspent, found),
        titled("levels", title, None if parts else "There is nothing here that they can afford."),
        *parts,
    )


def facet_table() -> Answer:
    own = {(each.category, each.kind): each.name for each in effects().values() if each.of_facet}
    found = [
        ListedFacet(name, facet.tao, SUITS[facet.suit], facet.anti, own[name, SUCCESS], own[name, FAILURE])
        for name, facet in facets().items()
    ]
    titles = ("Facet", "Tao", "Suit", "Anti-Facet", "Success", "Failure")
    return Answer(Facets(found), headed(titles, found))
