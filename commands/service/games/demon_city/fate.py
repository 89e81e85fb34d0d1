"""`fate`."""

from typing import Annotated

from commands.service.arguments import ENTRY, PC, TAROT_CARD, Pc, Purpose, Why
from commands.service.context import Context
from commands.service.declaring import Group, any_player, owner_of
from commands.service.games.demon_city._next import what_next
from commands.service.parameters import Argument, Option
from commands.service.suggestions import suggest
from ledger.engine.action import Action
from ledger.games.demon_city import rewards
from ledger.games.demon_city.outcomes import Claimed, Used
from ledger.world.names import name_of
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.games.demon_city.fate import fate_list, unlisted_rewards

fate = Group("The fate cards that PCs win from their foes (Demon City).", default="list")

Card = Annotated[str, Argument("CARD", TAROT_CARD, joined=" ")]
Swap = Annotated[bool, Option("--swap", help="Give up the fate card that they have.")]
GiveUp = Annotated[
    str | None,
    Option("--give-up", metavar="CARD", type=TAROT_CARD, help="The card to swap, if they hold several."),
]
Held = Annotated[str | None, Argument("CARD", TAROT_CARD, "Which one, if they hold several.", joined=" ")]
Which = Annotated[
    int | None,
    Option("--offer", metavar="ENTRY", type=ENTRY, help="An older offer, by the entry of its defeat."),
]


def _choose(context: Context, action: Action) -> Answer:
    entry, outcome, report = context.perform(action)
    if isinstance(outcome, Claimed | Used):
        report.add(unlisted_rewards(context.view, [outcome.fate.card]))
    return report.add(what_next(context, entry.header.party))


@fate.change("claim", players=owner_of("pc"))
def claim(
    context: Context, pc: Pc, card: Card, swap: Swap = False, offer: Which = None, give_up: GiveUp = None
) -> Answer:
    """Take a card that a defeat has offered."""
    return _choose(context, rewards.Claim(pc, card, swap, offer, give_up))


@fate.change("pass", players=owner_of("pcs"))
def pass_(
    context: Context,
    pcs: Annotated[list[str], Argument("PC", PC)],
    offer: Which = None,
) -> Answer:
    """Take nothing from an offer. Name several PCs to pass in that order."""
    return _choose(context, rewards.Pass(tuple(pcs), offer))


@fate.change("use", players=owner_of("pc"))
def use(context: Context, pc: Pc, card: Held = None, purpose: Purpose = "") -> Answer:
    """Spend a fate card. This passes on any offer that is open to the PC."""
    return _choose(context, rewards.Use(pc, purpose, card))


@fate.change("grant")
def grant(
    context: Context, pc: Pc, card: Card, swap: Swap = False, why: Why = "", give_up: GiveUp = None
) -> Answer:
    """Declare that a PC has a fate card, with no defeat."""
    return context.do(rewards.Grant(pc, card, swap, why, give_up))


@fate.change("revoke")
def revoke(context: Context, pc: Pc, card: Held = None, why: Why = "") -> Answer:
    """Declare that a PC no longer has their fate card."""
    return context.do(rewards.Revoke(pc, why, card))


@fate.read("list", players=any_player)
def list_(context: Context) -> Answer:
    """Each PC's fate card, its reward and where it was won, and the open offers."""
    report = fate_list(context.view, context.party)
    if not report.blocks:
        party = name_of(context.view, context.party) if context.party else None
        report.say(
            say("There are no PCs. Add one with {}.", suggest("pc add", {"name": "NAME"}, party=party))
        )
    return report
