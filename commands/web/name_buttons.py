"""The buttons that belong on a name's page."""

from typing import NamedTuple

from commands.service.context import Context
from commands.web.html import address
from ledger.items.item import holdings_of
from ledger.world.names import HOLDERS, PEOPLE, WORLD, Named, bearer_of, kind_of

# The kinds whose names a parameter may take together, so that a shared name must say which is meant.
SHARING = ("pc", "party", "place", "item", "counter", "clock", "deck")


class Button(NamedTuple):
    label: str
    command: str
    # The parameter that the name fills.
    parameter: str
    # Whether that parameter takes several kinds of name.
    is_mixed: bool = False


NOTE = Button("Note", "note", "about", is_mixed=True)
LOOT = Button("Loot", "item add", "to", is_mixed=True)
PAYS, IS_PAID = Button("Pay from", "pay", "payer"), Button("Pay to", "pay", "payee")
GIVES, IS_GIVEN = Button("Give from", "item give", "origin", True), Button("Give to", "item give", "to", True)
OWES = Button("Add a debt", "debt add", "debtor", is_mixed=True)
ROLL = Button("Roll", "roll", "by")
WHILE_HELD = (Button("Give", "item give", "name"), Button("Use", "item use", "name"))

FOR_THE_GM = {
    **{
        kind: (
            PAYS,
            IS_PAID,
            LOOT,
            NOTE,
            ROLL,
            OWES,
            Button("Edit", f"{kind} set", "name"),
            Button("Retire", f"{kind} retire", "name"),
        )
        for kind in PEOPLE
    },
    "account": (PAYS, IS_PAID, Button("Split", "split", "payer"), LOOT, NOTE),
    "faction": (PAYS, IS_PAID, LOOT, NOTE, OWES),
    WORLD: (PAYS, IS_PAID),
    "party": (LOOT, NOTE),
    "place": (Button("Go there", "place enter", "name"), LOOT, NOTE, Button("Edit", "place set", "name")),
    "item": (
        Button("Buy", "item buy", "name"),
        Button("Add more", "item add", "name"),
        NOTE,
        Button("Edit", "item set", "name"),
    ),
    "counter": (
        Button("Award", "counter add", "name"),
        Button("Spend", "counter spend", "name"),
        Button("Set", "counter set", "name"),
    ),
    "clock": (Button("Tick", "clock tick", "name"), NOTE),
    "deck": (Button("Draw", "deck draw", "name"), Button("Shuffle", "deck shuffle", "name"), NOTE),
}
# These are seldom wanted, so they come last on the page.
UPKEEP = ("Edit", "Rename", "Retire")
# The noun of the command that renames each, where that is not its kind.
RENAMED_BY = {"asset": "faction asset", WORLD: None, "case": None, "trap": None}


def buttons_for(context: Context, ref: str) -> dict[str, str]:
    """The address of each form, by its label."""
    view, kind = context.view, kind_of(ref)
    named = view.load(Named, ref)
    is_shared = any(bearer_of(view, named.name, each) not in (None, ref) for each in SHARING)
    found = _players(context, named) if context.seat else _gms(context, named)
    in_full = f"{kind}:{named.name}" if is_shared else named.name
    return {
        each.label: address(each.command, {each.parameter: in_full if each.is_mixed else named.name})
        for each in found
    }


def _gms(context: Context, named: Named) -> list[Button]:
    kind = kind_of(named.key)
    if named.retired:
        return [PAYS, NOTE, *([Button("Bring back", f"{kind} return", "name")] if kind in PEOPLE else [])]
    is_held = kind == "item" and holdings_of(context.view, named.key)
    noun = RENAMED_BY.get(kind, kind)
    return [
        *([*WHILE_HELD, Button("Sell", "item sell", "name")] if is_held else []),
        *FOR_THE_GM.get(kind, ()),
        *([Button("Rename", f"{noun} rename", "old")] if noun else []),
    ]


def _players(context: Context, named: Named) -> list[Button]:
    assert context.seat
    view, ref, kind = context.view, named.key, kind_of(named.key)
    own = [pc for pc in context.seat.pcs if not view.load(Named, pc).retired]
    note = [NOTE] if NOTE in FOR_THE_GM.get(kind, ()) else []
    if named.retired or not own:
        return note
    if ref in own:
        return [PAYS._replace(label="Pay"), GIVES._replace(label="Give"), ROLL, NOTE]
    if kind == "item":
        is_own = any(each.holder in own for each in holdings_of(view, ref))
        return [*(WHILE_HELD if is_own else ()), NOTE]
    return [
        *([IS_PAID] if kind in HOLDERS else []),
        *([IS_GIVEN] if LOOT in FOR_THE_GM.get(kind, ()) else []),
        *note,
    ]
