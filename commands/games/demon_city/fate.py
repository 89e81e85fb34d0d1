"""`fate`."""

from typing import Annotated

from typer import Argument, Option

from commands.framework.arguments import Pc, Purpose, Why, names_of
from commands.framework.desk import Desk
from commands.framework.verbs import Noun
from ledger.cards.reading import TAROT_CARDS
from ledger.engine.action import Action
from ledger.games.demon_city import rewards
from projections.games.demon_city.cases import next_moves
from projections.games.demon_city.fate import fate_list
from projections.report import Report

commands = Noun()
fate = commands.noun("fate", "The fate cards that PCs win from their foes (Demon City).", default="list")

Card = Annotated[list[str], Argument(metavar="CARD")]
Swap = Annotated[bool, Option("--swap", help="Give up the fate card that they have.")]
Which = Annotated[
    int | None, Option("--offer", metavar="ENTRY", help="An older offer, by the entry of its defeat.")
]


def _choose(desk: Desk, action: Action) -> Report:
    report = desk.do(action)
    return report.add(next_moves(desk.view, desk.view.entry(report.data["entry"]).header.party))


@fate.change("claim")
def claim(desk: Desk, pc: Pc, card: Card, swap: Swap = False, offer: Which = None) -> Report:
    """Take a card that a defeat has offered."""
    return _choose(desk, rewards.Claim(desk.find(pc, "pc"), TAROT_CARDS.card(" ".join(card)), swap, offer))


@fate.change("pass")
def pass_(
    desk: Desk,
    pcs: Annotated[list[str], Argument(metavar="PC", autocompletion=names_of("pc"))],
    offer: Which = None,
) -> Report:
    """Take nothing from an offer. Name several PCs to pass in that order."""
    return _choose(desk, rewards.Pass(tuple(desk.find(pc, "pc") for pc in pcs), offer))


@fate.change("use")
def use(desk: Desk, pc: Pc, purpose: Purpose = "") -> Report:
    """Spend a fate card. This passes on any offer that is open to the PC."""
    return _choose(desk, rewards.Use(desk.find(pc, "pc"), purpose))


@fate.change("grant")
def grant(desk: Desk, pc: Pc, card: Card, swap: Swap = False, why: Why = "") -> Report:
    """Declare that a PC has a fate card, with no defeat."""
    return desk.do(rewards.Grant(desk.find(pc, "pc"), TAROT_CARDS.card(" ".join(card)), swap, why))


@fate.change("revoke")
def revoke(desk: Desk, pc: Pc, why: Why = "") -> Report:
    """Declare that a PC no longer has their fate card."""
    return desk.do(rewards.Revoke(desk.find(pc, "pc"), why))


@fate.read("list")
def list_(desk: Desk) -> Report:
    """Each PC's fate card, its reward and where it was won, and the open offers."""
    return fate_list(desk.view, desk.party)
