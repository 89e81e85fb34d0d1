"""`persuade`."""

from typing import Annotated

from commands.service.arguments import NPC, Pc
from commands.service.context import Context
from commands.service.declaring import Group, any_player
from commands.service.games.prodigy import _cardplay as cardplay
from commands.service.games.prodigy._cardplay import Beat, Companions, Lost, Paid, Undefeated, Won
from commands.service.games.prodigy._persuasion_moves import with_next_moves
from commands.service.parameters import Argument, Option
from commands.service.refusals import with_remedies
from ledger.errors import Refused
from ledger.games.prodigy.cardplay.opening import day_rate
from ledger.games.prodigy.persuasion import actions
from ledger.games.prodigy.persuasion.persuasion import trial_of
from ledger.world.sheet import Sheet
from projections.consequences import grudges
from projections.documents.answer import Answer, warning
from projections.games.prodigy.cardplay import small_hand
from projections.games.prodigy.persuasion import prospects

persuade = Group("Persuade an NPC with cards (Prodigy).", default="show")

VARIANT = cardplay.Variant(
    actions.PART, actions.Play, actions.Change, actions.Raise, actions.Abandon, with_next_moves
)

Addressed = Annotated[list[str], Argument("NPC", NPC, "Those addressed. The first one draws.")]
Asked = Annotated[str, Option("--request", metavar="TEXT", help="What is asked for.")]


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
) -> Answer:
    """Deal an attempt.

    With --cards, the NPC's come first, then the PC's hand.

    The ledger must know three things first. `@persuade weigh` checks them.

    The NPC, and how many cards resist: `npc add Warden --skill ascetic=2`.

    How many cards the PC draws: `pc set Vane --skill orator=3`.

    A day's wage, which prices a bribe: `place add Quay --day-rate 5sp`.
    """
    warned = small_hand(context.view, trial_of(context.view, pc, addressed))
    dealt = context.perform(actions.Start(pc, tuple(addressed), request, tuple(companions or ()), opposing))
    return warned.add(cardplay.with_next(context, dealt, dealt.outcome.ended))


start.forewarning = lambda view, given: small_hand(view, trial_of(view, given["pc"], given["addressed"]))


@persuade.read("weigh", players=any_player)
def weigh(context: Context, pc: Pc, addressed: Addressed) -> Answer:
    """Before an attempt: the cards that each side would draw, and any wait or grudge."""
    view, party = context.view, context.view.load(Sheet, pc).party or ""
    report = prospects(view, pc, addressed).add(small_hand(view, trial_of(view, pc, addressed)))
    try:
        day_rate(view, party)
    except Refused as refusal:
        report.add(warning(refusal.message if context.seat else with_remedies(refusal)))
    return report.add(grudges.reminder(view, grudges.held_against(view, {party}, set(addressed))))


cardplay.add_plays(persuade, VARIANT)


@persuade.change("resolve", players=VARIANT.its_player, chance=True)
def resolve(
    context: Context,
    beat: Beat = None,
    lose: Annotated[
        tuple[str, ...] | None,
        Option(
            metavar="CARD",
            type=cardplay.CARDS,
            joined=",",
            help="A card that you would rather lose to a spade.",
        ),
    ] = None,
) -> Answer:
    """Set the cards against each other, pay any bribes, and record the consequences."""
    resolved = context.perform(actions.Resolve(beat or (), lose or ()), VARIANT.party(context))
    return cardplay.with_next(context, resolved, resolved.outcome.ended)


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
) -> Answer:
    """Declare an attempt by its outcome, when the notes lack the cards."""
    won = cardplay.was_won(won, lost)
    declared = context.perform(
        actions.Record(pc, tuple(addressed), won, undefeated or (), paid or 0, request)
    )
    return declared.report.add(cardplay.after_ending(context.view, declared.outcome.ended))


cardplay.add_closing(persuade, VARIANT)
