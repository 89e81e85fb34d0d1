"""`fate`."""

from typing import Annotated

from commands.service.arguments import PC, TAROT_CARD, Pc, Purpose, Why
from commands.service.context import Context
from commands.service.declaring import Group, any_player, owner_of
from commands.service.games.demon_city._next import what_next
from commands.service.parameters import Argument, Option
from commands.service.suggestions import suggest
from ledger.engine.action import Action
from ledger.games.demon_city import rewards
from ledger.world.names import name_of
from projections.games.demon_city.fate import fate_list
from projections.report import Report

fate = Group("The fate cards that PCs win from their foes (Demon City).", default="list")

Card = Annotated[str, Argument("CARD", TAROT_CARD, joined=" ")]
Swap = Annotated[bool, Option("--swap", help="Give up the fate card that they have.")]
Which = Annotated[
    int | None, Option("--offer", metavar="ENTRY", help="An older offer, by the entry of its defeat.")
]


def _choose(context: Context, action: Action) -> Report:
    chosen = context.perform(action)
    return chosen.report.add(what_next(context, chosen.entry.header.party))


@fate.change("claim", players=owner_of("pc"))
def claim(context: Context, pc: Pc, card: Card, swap: Swap = False, offer: Which = None) -> Report:
    """Take a card that a defeat has offered."""
    return _choose(context, rewards.Claim(pc, card, swap, offer))


@fate.change("pass", players=owner_of("pcs"))
def pass_(
    context: Context,
    pcs: Annotated[list[str], Argument("PC", PC)],
    offer: Which = None,
) -> Report:
    """Take nothing from an offer. Name several PCs to pass in that order."""
    return _choose(context, rewards.Pass(tuple(pcs), offer))


@fate.change("use", players=owner_of("pc"))
def use(context: Context, pc: Pc, purpose: Purpose = "") -> Report:
    """Spend a fate card. This passes on any offer that is open to the PC."""
    return _choose(context, rewards.Use(pc, purpose))


@fate.change("grant")
def grant(context: Context, pc: Pc, card: Card, swap: Swap = False, why: Why = "") -> Report:
    """Declare that a PC has a fate card, with no defeat."""
    return context.do(rewards.Grant(pc, card, swap, why))


@fate.change("revoke")
def revoke(context: Context, pc: Pc, why: Why = "") -> Report:
    """Declare that a PC no longer has their fate card."""
    return context.do(rewards.Revoke(pc, why))


@fate.read("list", players=any_player)
def list_(context: Context) -> Report:
    """Each PC's fate card, its reward and where it was won, and the open offers."""
    report = fate_list(context.view, context.party)
    if not report.lines:
        party = name_of(context.view, context.party) if context.party else None
        report.say(f"There are no PCs. Add one with `{suggest('pc add', {'name': 'NAME'}, party=party)}`.")
    return report
