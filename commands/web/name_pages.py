"""The page of a character, a faction, a place, an item, a purse, or anything else that has a name."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from commands.service.admission import carry_out
from commands.service.context import Context
from commands.service.host import Request
from commands.service.moves import sheet_of_games
from commands.web.door import TableDoor
from commands.web.html import drawn
from commands.web.name_buttons import UPKEEP, buttons_for
from commands.web.name_links import KINDS
from commands.web.panels import Panel, panels_about, whole_of
from ledger.counters.clocks import clock_face
from ledger.errors import BadInput
from ledger.money.purse import balance_of, money
from ledger.play.putting_away import KINDS as PUT_AWAY
from ledger.world.names import HOLDERS, OWNERS, PEOPLE, Named, kind_of
from projections.counters.counters import clock_lines
from projections.documents.blocks import NEXT, Block, Section, section, without
from projections.documents.portions import clipped, portion
from projections.items.items import item_now, newest_things
from projections.money.reports import statement
from projections.overviews.character_sheet import character
from projections.overviews.dossier import dossier
from projections.reports.scope import Scope
from projections.world.parties import party_line, party_summary
from projections.world.places import place

PAYMENTS_A_PAGE, THINGS_A_PAGE = 40, 60
# The command that shows each of these kinds, and its parameter.
SHOWN_BY = {
    "faction": ("faction show", "name"),
    "asset": ("faction asset show", "name"),
    "case": ("horror show", "case"),
    "counter": ("counter show", "name"),
    "deck": ("deck show", "name"),
}


class Heading(NamedTuple):
    ref: str
    name: str
    kind: str
    # If the entry that made it has been undone, it has only its history.
    exists: bool
    purse: str | None
    # The address of each form, by its label.
    buttons: dict[str, str]
    upkeep: dict[str, str]


def heading_of(context: Context, ref: str) -> Heading:
    view, kind = context.view, kind_of(ref)
    named = view.load(Named, ref)
    name = named.name or Scope(view, context.model).name_of(ref)
    if kind not in KINDS or not (named.name or name != ref):
        raise BadInput("There is no such page.", "Look for the name with Find.")
    if not named.name:
        return Heading(ref, name, f"{KINDS[kind]}, undone", False, None, {}, {})
    over = (
        ""
        if not named.retired
        else ", retired"
        if kind in PEOPLE
        else ", put away"
        if kind in PUT_AWAY
        else ", no more"
    )
    purse = money(view, balance_of(view, ref)) if kind in HOLDERS else None
    buttons = buttons_for(context, ref)
    upkeep = {label: buttons.pop(label) for label in UPKEEP if label in buttons}
    return Heading(ref, name, KINDS[kind] + over, True, purse, buttons, upkeep)


def overview(context: Context, ref: str) -> list[Panel]:
    return panels_about(context, ref, _sections(context, ref))


def whole_section(context: Context, ref: str, key: str, part: int) -> Mapping[str, Any]:
    """One section of the overview, where that shows only its start."""
    if key == "items" and kind_of(ref) in (*OWNERS, "item"):
        things, has_more = newest_things(context.view, ref, THINGS_A_PAGE, skip=part * THINGS_A_PAGE)
        blocks: list[Block] = [section("items", "Things", things)]
    else:
        blocks, has_more = portion(whole_of(_sections(context, ref), key), part)
    return {"document": drawn(blocks, _door(context)), "has_more": has_more}


def payments(context: Context, ref: str, part: int) -> Mapping[str, Any]:
    """The latest first."""
    scope = Scope(context.view, context.model, gm=context.gm)
    rows = statement(scope, ref).tables[0].rows[::-1]
    shown = rows[part * PAYMENTS_A_PAGE :][:PAYMENTS_A_PAGE]
    return {
        "payments": [row | {"purpose": clipped(row["purpose"] or "")} for row in shown],
        "income": sum(max(row["amount"], 0) for row in rows),
        "spending": sum(max(-row["amount"], 0) for row in rows),
        "coins": scope.coins.format,
        "has_more": len(rows) > (part + 1) * PAYMENTS_A_PAGE,
    }


def _door(context: Context) -> TableDoor:
    return TableDoor(gm=context.seat is None, context=context)


def _sections(context: Context, ref: str) -> list[Block]:
    view, kind = context.view, kind_of(ref)
    head, *rest = _own_blocks(context, ref) or [""]
    facts = head.blocks if isinstance(head, Section) and not head.lead else [head]
    blocks: list[Block] = [section("facts", "", *without(facts, "purse")), *without(rest, "items")]
    if kind not in ("faction", "asset", "case"):
        blocks += dossier(view, context.model, ref, gm=context.gm, but=["item"]).blocks
    return without(blocks, NEXT) if context.seat else blocks


def _own_blocks(context: Context, ref: str) -> list[Block]:
    view, kind = context.view, kind_of(ref)
    if kind in SHOWN_BY:
        command, parameter = SHOWN_BY[kind]
        return carry_out(context, Request(command, {parameter: view.load(Named, ref).name})).blocks
    match kind:
        case "pc" | "npc":
            return character(view, ref, context.audience, sheet_of_games(context, ref)).blocks
        case "place":
            return place(view, ref).blocks
        case "item":
            return [item_now(view, ref)]
        case "party":
            return [party_line(view, party_summary(view, ref))]
        case "clock":
            return [clock_lines([clock_face(view, ref)])]
    return []
