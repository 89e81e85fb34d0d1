"""The buttons that belong on a name's page."""

from collections.abc import Mapping
from typing import NamedTuple

from commands.service.context import Context
from commands.web.html import address
from ledger.counters.counter import Counter
from ledger.engine.view import View
from ledger.items.item import holdings_of, owner_of
from ledger.play.putting_away import KINDS as PUT_AWAY
from ledger.world.names import HOLDERS, PEOPLE, WORLD, Named, bearer_of, in_use, kind_of
from ledger.world.sheet import members

# The kinds whose names a parameter may take together, so that a shared name must say which is meant.
SHARING = ("pc", "party", "place", "item", "counter", "clock", "deck")


class Button(NamedTuple):
    label: str
    command: str
    # The parameter that the name fills.
    parameter: str
    # Whether that parameter takes several kinds of name.
    is_mixed: bool = False
    # What other parameters start with.
    filled: Mapping[str, str] = {}


NOTE = Button("Note", "note", "about", is_mixed=True)
LOOT = Button("Loot", "item add", "to", is_mixed=True)
PAYS, IS_PAID = Button("Pay from", "pay", "payer"), Button("Pay to", "pay", "payee")
GIVES, IS_GIVEN = Button("Give from", "item give", "origin", True), Button("Give to", "item give", "to", True)
OWES = Button("Add a debt", "debt add", "debtor", is_mixed=True)
ROLL = Button("Roll", "roll", "by")
CONDITION = Button("Condition", "effect apply", "to", filled={"text": "condition "})
COUNTER = Button("Set a counter", "counter set", "whose")
WHILE_HELD = (Button("Give", "item give", "name"), Button("Use", "item use", "name"))

FOR_THE_GM = {
    **{
        kind: (
            PAYS,
            IS_PAID,
            LOOT,
            NOTE,
            ROLL,
            CONDITION,
            OWES,
            Button("Edit", f"{kind} set", "name"),
            Button("Retire", f"{kind} retire", "name"),
        )
        for kind in PEOPLE
    },
    "account": (PAYS, IS_PAID, Button("Split", "split", "payer"), LOOT, NOTE, COUNTER),
    "faction": (PAYS, IS_PAID, LOOT, NOTE, OWES, COUNTER),
    WORLD: (PAYS, IS_PAID),
    "party": (LOOT, NOTE),
    "place": (
        Button("Go there", "place enter", "name"),
        LOOT,
        NOTE,
        COUNTER,
        Button("Edit", "place set", "name"),
    ),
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
        Button("Edit", "counter change", "name"),
    ),
    "clock": (Button("Tick", "clock tick", "name"), NOTE),
    "deck": (Button("Draw", "deck draw", "name"), Button("Shuffle", "deck shuffle", "name"), NOTE),
}
# These are seldom wanted, so they come last on the page.
UPKEEP = (COUNTER.label, "Edit", "Rename", "Retire", "Put away")
# The noun of the command that renames each, where that is not its kind.
RENAMED_BY = {"asset": "faction asset", WORLD: None, "case": None, "trap": None}


def buttons_for(context: Context, ref: str) -> dict[str, str]:
    """The address of each form, by its label."""
    view, kind = context.view, kind_of(ref)
    named = view.load(Named, ref)
    found = _players(context, named) if context.seat else _gms(context, named)
    if not any(view.load(Counter, each.key).scope == kind for each in in_use(view, "counter")):
        found = [each for each in found if each is not COUNTER]
    is_shared = any(bearer_of(view, named.name, each) not in (None, ref) for each in SHARING)
    in_full = f"{kind}:{named.name}" if is_shared else named.name
    return {
        each.label: address(
            each.command, {each.parameter: in_full if each.is_mixed else named.name, **each.filled}
        )
        for each in found
    }


def _gms(context: Context, named: Named) -> list[Button]:
    kind = kind_of(named.key)
    if named.retired and kind in PUT_AWAY:
        return [Button("Bring back", f"{kind} return", "name")]
    if named.retired:
        return [PAYS, NOTE, *([Button("Bring back", f"{kind} return", "name")] if kind in PEOPLE else [])]
    is_held = kind == "item" and holdings_of(context.view, named.key)
    noun = RENAMED_BY.get(kind, kind)
    return [
        *([*WHILE_HELD, Button("Sell", "item sell", "name")] if is_held else []),
        *FOR_THE_GM.get(kind, ()),
        *_while_it_fits(context.view, named.key),
        *([Button("Rename", f"{noun} rename", "old")] if noun else []),
    ]


def _while_it_fits(view: View, ref: str) -> list[Button]:
    """Those that would be sure to be refused otherwise."""
    kind = kind_of(ref)
    if kind in PUT_AWAY:
        return (
            [] if kind == "party" and members(view, ref) else [Button("Put away", f"{kind} retire", "name")]
        )
    count = sum(each.count for each in holdings_of(view, ref)) if kind == "item" else 0
    single = [Button("Put in", "item give", "to", is_mixed=True), COUNTER] if count == 1 else []
    return [Button("Identify", "item identify", "name"), *single] if count else []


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
        is_own = any(owner_of(view, each.holder) in own for each in holdings_of(view, ref))
        return [*(WHILE_HELD if is_own else ()), NOTE]
    return [
        *([IS_PAID] if kind in HOLDERS else []),
        *([IS_GIVEN] if LOOT in FOR_THE_GM.get(kind, ()) else []),
        *note,
    ]
