"""The effects that levels buy, by category, and the Facets."""

from ledger.cards.playing import SUITS
from ledger.engine.view import View
from ledger.games.levels.catalogue import KINDS, Effect, effects, facets, spelled
from ledger.games.levels.result import Result
from ledger.games.levels.search import Wanted
from ledger.journal.encoding import Json
from ledger.world.names import name_of
from projections.games.levels.levels import tally
from projections.report import Report
from projections.text import columns, heading, section


def _prices(effect: Effect, wanted: Wanted, result: Result | None) -> list[Json]:
    """One row for each number of levels at which the effect does something new."""
    last = len(effect.texts) if effect.of_facet else effect.cost
    costs = range(effect.cost, last + 1) if wanted.levels is None else [wanted.levels]
    return [
        {
            "cost": cost,
            "or_more": effect.of_facet and cost == last and wanted.levels is None,
            "text": effect.text(cost),
        }
        for cost in costs
        if result is None or cost <= result.left(effect.kind)
    ]


def _effects(wanted: Wanted, result: Result | None) -> list[Json]:
    offered = [
        each for each in wanted.among(list(effects().values())) if result is None or result.offers(each)
    ]
    offered.sort(key=lambda each: (not each.of_facet, each.category, KINDS.index(each.kind), each.cost))
    return [
        {
            "name": each.name,
            "kind": each.kind,
            "category": each.category,
            "facet": each.category if each.of_facet else None,
            "cost": prices[0]["cost"],
            "text": prices[0]["text"],
            "prices": prices,
        }
        for each in offered
        if (prices := _prices(each, wanted, result))
    ]


def menu(view: View, wanted: Wanted, result: Result | None) -> Report:
    """What a test can still pay for; with no test, everything."""
    found = _effects(wanted, result)
    rows: dict[str, list[tuple[str, str, str]]] = {}
    for each in found:
        rows.setdefault(each["category"] + " (Facet)" * bool(each["facet"]), []).extend(
            (
                each["name"],
                spelled(each["kind"], price["cost"]) + " or more" * price["or_more"],
                price["text"],
            )
            for price in each["prices"]
        )
    lines = [line for title, listed in rows.items() for line in section(title, columns(listed))]
    if result is None:
        return Report({"effects": found}, lines or ["No effect fits those options."])
    title = f"{name_of(view, result.who)} has {tally(result.unspent)} unspent, from entry {result.entry}"
    return Report(
        {"test": result.entry, **result.unspent, "effects": found},
        [heading(title), *(lines or ["  There is nothing here that they can afford."])],
    )


def facet_table() -> Report:
    own = {(each.category, each.kind): each.name for each in effects().values() if each.of_facet}
    found = [
        facet._asdict() | {"suit": SUITS[facet.suit]} | {kind: own[name, kind] for kind in KINDS}
        for name, facet in facets().items()
    ]
    titles = ("Facet", "Tao", "Suit", "Anti-Facet", "Success", "Failure")
    return Report({"facets": found}, columns([titles, *(tuple(each.values()) for each in found)]))
