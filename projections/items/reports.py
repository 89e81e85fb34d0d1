"""Who has what, and every move that brought it there."""

from ledger.items.item import around
from ledger.world.names import WORLD
from projections.documents.answer import Answer
from projections.documents.tables import WHEN, Column, Kind, Table
from projections.engine.views import Reports
from projections.items.items import all_holdings, described
from projections.reports.listing import Listing
from projections.reports.scope import Scope, StepRow

HELD = (
    Column("holder"),
    Column("item"),
    Column("count", Kind.NUMBER),
    Column("value", Kind.MONEY),
    Column("worth", Kind.MONEY),
    Column("note"),
)
MOVES = (
    *WHEN,
    Column("how"),
    Column("item"),
    Column("count", Kind.NUMBER),
    Column("giver"),
    Column("taker"),
    Column("price", Kind.MONEY),
    Column("purpose"),
)


def _moves(scope: Scope) -> list[StepRow]:
    """Identifying is two moves. An amendment is a move of its own, so what it amends keeps its first count."""
    found = []
    for step in (each for each in scope.steps("item.*") if "count" in each.values):
        values = step.values | {"count": step.values.get("first_count", step.values["count"])}
        found.append(step._replace(values=values))
        if "into" in values:
            arrival = {"item": values["into"], "count": values["count"], "to": values["origin"]}
            found.append(step._replace(values=arrival))
    return found


def held(scope: Scope) -> Answer:
    """A filter of time chooses what its holder came by then."""
    holdings = all_holdings(scope.view, scope.wanted.party)
    if scope.wanted.about:
        holdings = [
            each for each in holdings if set(around(scope.view, each.holder)) & set(scope.wanted.about)
        ]
    if (times := scope.narrowed(about=(), party=None)).is_filtered:
        chosen = (step.values for step in _moves(scope) if times.admits_on(step.entry, step.day))
        arrivals = {(values.get("to"), values["item"]) for values in chosen}
        holdings = [each for each in holdings if (each.holder, each.item) in arrivals]
    rows = [
        {"holder": each.holder, "item": each.name, "count": each.count, "value": each.value}
        | {"worth": each.value and each.value * each.count, "note": each.note}
        for each in described(scope.view, holdings)
    ]
    return scope.report("Things", [Table("items", HELD, rows)], if_empty="Nothing is held.")


def moves(scope: Scope) -> Answer:
    rows = []
    for step in _moves(scope):
        if scope.admits_on(step.entry, step.day):
            values = step.values
            giver, taker = (scope.name(values.get(side, WORLD)) for side in ("origin", "to"))
            rows.append(
                step.when
                | {
                    "how": step.key.partition(".")[2],
                    "item": scope.name(values["item"]),
                    "count": values["count"],
                }
                | {
                    "giver": giver,
                    "taker": taker,
                    "price": values.get("price"),
                    "purpose": values.get("purpose", ""),
                }
            )
    table = Table("item_moves", MOVES, scope.in_story_order(rows))
    return scope.report("Things gained and lost", [table], if_empty="Nothing has changed hands.")


REPORTS = Reports(listings={"items": Listing(HELD, held), "item_moves": Listing(MOVES, moves)})
