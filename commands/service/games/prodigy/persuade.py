"""`persuade`."""

from typing import Annotated

from commands.service.arguments import Pc, names_of
from commands.service.context import Context
from commands.service.declaring import Group
from commands.service.games.prodigy import _cardplay as cardplay
from commands.service.games.prodigy._cardplay import Beat, Companions, Lost, Paid, Undefeated, Won
from commands.service.parameters import Argument, Option
from ledger.cards.reading import PLAYING
from ledger.games.prodigy.persuasion import actions
from projections.games.prodigy.cardplay import after_ending
from projections.games.prodigy.persuasion import attempt_report
from projections.report import Report

persuade = Group("Persuade an NPC with cards (Prodigy).", default="show")

Addressed = Annotated[
    list[str],
    Argument(metavar="NPC", help="Those addressed. The first one draws.", type=names_of("npc")),
]
Asked = Annotated[str, Option("--request", metavar="TEXT", help="What is asked for.")]


def _npcs(context: Context, names: list[str]) -> tuple[str, ...]:
    return tuple(context.find(name, "npc") for name in names)


@persuade.change("start", chance=True)
def start(
    context: Context,
    pc: Pc,
    addressed: Addressed,
    request: Asked = "",
    companions: Companions = None,
    opposing: Annotated[
        int | None,
        Option("--companions", metavar="N", help="How many stand with the first NPC this time, in all."),
    ] = None,
) -> Report:
    """Deal an attempt. With --cards, the NPC's come first, then the PC's hand."""
    attempt = actions.Start(
        pc,
        _npcs(context, addressed),
        request,
        cardplay.people(context, companions),
        opposing,
    )
    return cardplay.move(context, attempt, None)


cardplay.add_moves(persuade, actions)


@persuade.change("resolve", chance=True)
def resolve(
    context: Context,
    beat: Beat = None,
    lose: Annotated[
        list[str] | None, Option(metavar="CARD", help="A card that you would rather lose to a spade.")
    ] = None,
) -> Report:
    """Set the cards against each other, pay any bribes, and record the consequences."""
    resolved = actions.Resolve(cardplay.pairs(beat), tuple(PLAYING.cards(*lose or ())))
    return cardplay.move(context, resolved, cardplay.party_in(context, actions.NOUN))


@persuade.change("record", chance=True)
def record(
    context: Context,
    pc: Pc,
    addressed: Addressed,
    won: Won = False,
    lost: Lost = False,
    undefeated: Undefeated = None,
    paid: Paid = None,
    request: Asked = "",
) -> Report:
    """Declare an attempt by its outcome, when the notes lack the cards."""
    outcome = cardplay.declared(context, won, lost, undefeated, paid)
    report = context.do(actions.Record(pc, _npcs(context, addressed), *outcome, request))
    return report.add(after_ending(report.data))


cardplay.add_closing(persuade, actions, attempt_report)
