"""`contest`."""

from typing import Annotated

from typer import Argument, Option

from commands.framework.arguments import Pc, Purpose
from commands.framework.desk import Desk
from commands.framework.verbs import Noun
from commands.games.prodigy import cardplay
from commands.games.prodigy.cardplay import Beat, Companions, Lost, Paid, Undefeated, Won
from ledger.games.prodigy import CONTEST_SKILLS
from ledger.games.prodigy.contest import actions
from ledger.games.prodigy.contest.skills import skill_called
from projections.games.prodigy.cardplay import after_ending
from projections.games.prodigy.contest import contest_report, failures_report, skills_report
from projections.report import Report

commands = Noun()
contest = commands.noun(actions.NOUN, "Try another skill with persuasion's cards (Prodigy).", default="show")

SKILL = Argument(metavar="SKILL", help=f"{', '.join(CONTEST_SKILLS)}, or one whose table you imported.")


@contest.change("start", chance=True)
def start(
    desk: Desk,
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
    who, helpers = desk.find(pc, "pc"), cardplay.people(desk, companions)
    begun = actions.Start(who, skill_called(desk.view, skill), difficulty, purpose, helpers, opposing)
    return cardplay.move(desk, begun, None)


cardplay.add_moves(contest, actions)


@contest.change("resolve", chance=True)
def resolve(desk: Desk, beat: Beat = None) -> Report:
    """Set the cards against each other, pay for any diamonds, and record the failures."""
    return cardplay.move(desk, actions.Resolve(cardplay.pairs(beat)), cardplay.party_in(desk, actions.NOUN))


@contest.change("record", chance=True)
def record(
    desk: Desk,
    pc: Pc,
    skill: Annotated[str, SKILL],
    won: Won = False,
    lost: Lost = False,
    undefeated: Undefeated = None,
    paid: Paid = None,
    purpose: Purpose = "",
) -> Report:
    """Declare a contest by its outcome, when the notes lack the cards."""
    outcome = cardplay.declared(desk, won, lost, undefeated, paid)
    report = desk.do(actions.Record(desk.find(pc, "pc"), skill_called(desk.view, skill), *outcome, purpose))
    return report.add(after_ending(report.data))


cardplay.add_closing(contest, actions, contest_report)


@contest.read("skills")
def skills(desk: Desk, skill: Annotated[str | None, SKILL] = None) -> Report:
    """The skills that can be tried, or one skill's table of failures."""
    return (
        skills_report(desk.view)
        if skill is None
        else failures_report(desk.view, skill_called(desk.view, skill))
    )
