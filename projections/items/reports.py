"""Who has what, and every move that brought it there."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ledger.items.item import around
from ledger.journal.encoding import Json
from ledger.world.names import WORLD
from projections.documents.answer import Answer
from projections.documents.tables import WHEN, Column, Kind, Table
from projections.engine.views import Reports
from projections.items.items import all_holdings, described
from projections.reports.listing import Listing
from projections.reports.scope import Scope, StepRow

if TYPE_CHECKING:
    from projections.past.moves import Move

AMENDED = "item.amended"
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
    for step in (each for each in scope.known_steps("item.*") if "count" in each.values):
        values = step.values | {"count": step.values.get("first_count", step.values["count"])}
        found.append(step._replace(values=values))
        if "into" in values:
            arrival = {"item": values["into"], "count": values["count"], "to": values["origin"]}
            found.append(step._replace(values=arrival))
    return found


def held(scope: Scope) -> Answer:
    scope = scope.at_its_end()
    holdings = all_holdings(scope.view, scope.wanted.party)
    if scope.wanted.about:
        holdings = [
            each for each in holdings if set(around(scope.view, each.holder)) & set(scope.wanted.about)
        ]
    rows = [
        {"holder": each.holder, "item": each.name, "count": each.count, "value": each.value}
        | {"worth": each.value and each.value * each.count, "note": each.note}
        for each in described(scope.view, holdings)
    ]
    return scope.report("Things", [Table("items", HELD, rows)], if_empty="Nothing is held.")


def amended_moves(scope: Scope) -> Iterator[tuple[StepRow, "Move"]]:
    """G18: an amendment's moves go with the entry that it amends, and with any retirement since."""
    if not (scope.amended and (steps := scope.known_steps("amend.count"))):
        return
    # Only a campaign with amendments needs it.
    from projections.past.moves import Record

    record = scope.hindsight.record if scope.hindsight else Record(scope.view, scope.model)
    for step in steps:
        for move in record.moves(step.entry):
            if move.what and not (
                scope.hindsight and step.entry in scope.later and not scope.hindsight.cut.has(move.place)
            ):
                yield step, move


def _placed(scope: Scope) -> Iterator[tuple[int, StepRow]]:
    """Each move, with the entry beside which it belongs."""
    yield from ((step.entry, step) for step in _moves(scope) if step.key != AMENDED)
    for step, move in amended_moves(scope):
        values = dict(zip(("origin", "to", "count"), move.payment, strict=True), item=move.what)
        key, place = "item.inherited" if move.is_inherited else AMENDED, move.place
        yield place.entry, step._replace(key=key, values=values, day=place.day, session=place.session)


def _row(scope: Scope, step: StepRow) -> Json:
    values = step.values
    giver, taker = (scope.name(values.get(side, WORLD)) for side in ("origin", "to"))
    return (
        step.when
        | {"how": step.key.partition(".")[2], "item": scope.name(values["item"]), "count": values["count"]}
        | {"giver": giver, "taker": taker, "price": values.get("price"), "purpose": values.get("purpose", "")}
    )


def moves(scope: Scope) -> Answer:
    placed = [(at, step) for at, step in _placed(scope) if scope.admits_on(at, step.day)]
    chosen = ({"entry": at, "step": step} for at, step in placed if step.entry not in scope.uncounted)
    table = Table("item_moves", MOVES, [_row(scope, each["step"]) for each in scope.in_story_order(chosen)])
    report = scope.report("Things gained and lost", [table], if_empty="Nothing has changed hands.")
    return scope.noting_left_out(report, (step.entry for at, step in placed))


REPORTS = Reports(listings={"items": Listing(HELD, held), "item_moves": Listing(MOVES, moves)})
