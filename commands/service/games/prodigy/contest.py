"""`contest`."""

from typing import Annotated

from commands.service.arguments import Pc, Purpose
from commands.service.context import Context
from commands.service.declaring import Group, any_player
from commands.service.games.prodigy import _cardplay as cardplay
from commands.service.games.prodigy._cardplay import Beat, Companions, Lost, Paid, Undefeated, Won
from commands.service.games.prodigy._contest_moves import with_next_moves
from commands.service.parameters import Argument, Option, ValueType
from ledger.games.prodigy import CONTEST_SKILLS
from ledger.games.prodigy.cardplay.tiers import Trial
from ledger.games.prodigy.contest import actions
from ledger.games.prodigy.contest.skills import skill_called, skill_names
from projections.documents.answer import Answer
from projections.games.prodigy.cardplay import small_hand
from projections.games.prodigy.contest import failures_report, skills_report

contest = Group("Try another skill with persuasion's cards (Prodigy).", default="show")

VARIANT = cardplay.Variant(
    actions.PART, actions.Play, actions.Change, actions.Raise, actions.Abandon, with_next_moves
)
SKILL = Argument(
    "SKILL",
    ValueType("skill", skill_called, skill_names),
    f"{', '.join(CONTEST_SKILLS)}, or one whose table you imported.",
)
Obstacle = Annotated[
    str,
    Option("--obstacle", metavar="NAME", help="What is being tried. Its failures bear on later tries (S3)."),
]


@contest.change("start", chance=True)
def start(
    context: Context,
    pc: Pc,
    skill: Annotated[str, SKILL],
    difficulty: Annotated[int, Option(metavar="TIER", help="The obstacle's tier, from 0 to 10.")],
    purpose: Purpose = "",
    companions: Companions = None,
    opposing: Annotated[
        int, Option("--companions", metavar="N", help="How many stand with the obstacle (P8).")
    ] = 0,
    obstacle: Obstacle = "",
) -> Answer:
    """Deal a contest.

    With --cards, the obstacle's come first, then the PC's hand.
    """
    warned = small_hand(context.view, Trial(pc, skill, obstacle, difficulty))
    dealt = context.perform(
        actions.Start(pc, skill, difficulty, purpose, tuple(companions or ()), opposing, obstacle)
    )
    return warned.add(cardplay.with_next(context, dealt, dealt.outcome.ended))


start.forewarning = lambda view, given: small_hand(
    view, Trial(given["pc"], given["skill"], given.get("obstacle", ""), given["difficulty"])
)
cardplay.add_plays(contest, VARIANT)


@contest.change("resolve", players=VARIANT.its_player, chance=True)
def resolve(context: Context, beat: Beat = None) -> Answer:
    """Set the cards against each other, pay for any diamonds, and record the failures."""
    resolved = context.perform(actions.Resolve(beat or ()), VARIANT.party(context))
    return cardplay.with_next(context, resolved, resolved.outcome.ended)


@contest.change("record", chance=True)
def record(
    context: Context,
    pc: Pc,
    skill: Annotated[str, SKILL],
    won: Won = False,
    lost: Lost = False,
    undefeated: Undefeated = None,
    paid: Paid = None,
    purpose: Purpose = "",
    obstacle: Obstacle = "",
) -> Answer:
    """Declare a contest by its outcome, when the notes lack the cards."""
    won = cardplay.was_won(won, lost)
    declared = context.perform(actions.Record(pc, skill, won, undefeated or (), paid or 0, purpose, obstacle))
    return declared.report.add(cardplay.after_ending(context.view, declared.outcome.ended))


cardplay.add_closing(contest, VARIANT)


@contest.read("skills", players=any_player)
def skills(context: Context, skill: Annotated[str | None, SKILL] = None) -> Answer:
    """The skills that can be tried, or one skill's table of failures."""
    return skills_report(context.view) if skill is None else failures_report(context.view, skill)
