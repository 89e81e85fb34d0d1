"""`contest`."""

from typing import Annotated

from commands.service.arguments import Pc, Purpose
from commands.service.context import Context
from commands.service.declaring import Group, any_player
from commands.service.games.prodigy import _cardplay as cardplay
from commands.service.games.prodigy._cardplay import Beat, Companions, Lost, Paid, Undefeated, Won
from commands.service.parameters import Argument, Option
from ledger.games.prodigy import CONTEST_SKILLS
from ledger.games.prodigy.contest import actions
from ledger.games.prodigy.contest.skills import skill_called
from projections.games.prodigy.cardplay import after_ending
from projections.games.prodigy.contest import contest_report, failures_report, skills_report
from projections.report import Report

contest = Group("Try another skill with persuasion's cards (Prodigy).", default="show")

SKILL = Argument(metavar="SKILL", help=f"{', '.join(CONTEST_SKILLS)}, or one whose table you imported.")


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
) -> Report:
    """Deal a contest. With --cards, the obstacle's come first, then the PC's hand."""
    who, helpers = pc, cardplay.people(context, companions)
    begun = actions.Start(who, skill_called(context.view, skill), difficulty, purpose, helpers, opposing)
    return cardplay.move(context, begun, None)


cardplay.add_moves(contest, actions)


@contest.change("resolve", chance=True)
def resolve(context: Context, beat: Beat = None) -> Report:
    """Set the cards against each other, pay for any diamonds, and record the failures."""
    return cardplay.move(
        context, actions.Resolve(cardplay.pairs(beat)), cardplay.party_in(context, actions.NOUN)
    )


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
) -> Report:
    """Declare a contest by its outcome, when the notes lack the cards."""
    outcome = cardplay.declared(context, won, lost, undefeated, paid)
    report = context.do(actions.Record(pc, skill_called(context.view, skill), *outcome, purpose))
    return report.add(after_ending(report.data))


cardplay.add_closing(contest, actions, contest_report)


@contest.read("skills", players=any_player)
def skills(context: Context, skill: Annotated[str | None, SKILL] = None) -> Report:
    """The skills that can be tried, or one skill's table of failures."""
    return (
        skills_report(context.view)
        if skill is None
        else failures_report(context.view, skill_called(context.view, skill))
    )
