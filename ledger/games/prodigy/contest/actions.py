"""S1: a contest of skill, which uses P1 to P9. Spades are failures like any other, and there is no wait."""

from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import within
from ledger.games.prodigy import TIERS
from ledger.games.prodigy.cardplay import actions, opening, plays
from ledger.games.prodigy.cardplay.attempt import Attempt
from ledger.games.prodigy.cardplay.declaring import declared_status, require_reason
from ledger.games.prodigy.cardplay.outcomes import Dealt, Declared, Ended, Resolved
from ledger.games.prodigy.cardplay.rules import standing
from ledger.games.prodigy.cardplay.showdown import pay_bribes, set_against
from ledger.games.prodigy.cardplay.tiers import Trial
from ledger.games.prodigy.contest.contest import Contest, conclude
from ledger.games.prodigy.contest.skills import failure_table, skill_called
from ledger.play.hearts import played_against
from ledger.world.names import LONGEST_NAME, WORLD
from ledger.world.sheet import acting_pc

PART = "contest"


def _usable(decision: Decision, skill: str) -> str:
    """A table that could not be read at the end is refused before a card is drawn."""
    name = skill_called(decision, skill)
    failure_table(decision, name)
    return name


def _obstacle(typed: str) -> str:
    name = " ".join(typed.split())
    within(len(name), 0, LONGEST_NAME, "The length of an obstacle's name")
    return name


def _step_values(trial: Trial) -> dict[str, str]:
    """A step has an `obstacle` only if one was named."""
    return {"obstacle": trial.against} if trial.against else {}


def _end(decision: Decision, attempt: Attempt, status: str, undefeated: list[str]) -> Ended:
    opening.finish(decision, attempt, status)
    contest = decision.rely_on(Contest, decision.party)
    decision.announce(
        f"contest.{status}",
        pc=attempt.pc,
        skill=attempt.skill,
        purpose=contest.purpose,
        undefeated=undefeated,
    )
    return conclude(decision, attempt.pc, attempt.skill, status, undefeated, contest.obstacle)


@action("contest.start")
class Start(Action):
    pc: str
    skill: str
    difficulty: int
    purpose: str = ""
    companions: tuple[str, ...] = ()
    opposing: int = 0
    obstacle: str = ""

    def perform(self, decision: Decision) -> Dealt:
        acting_pc(decision, self.pc)
        skill = _usable(decision, self.skill)
        within(self.difficulty, TIERS[0], TIERS[-1], "The difficulty")
        within(self.opposing, 0, 1000, "The number on the other side")
        opening.check_distinct(decision, (self.pc, *self.companions))
        trial = Trial(self.pc, skill, _obstacle(self.obstacle), self.difficulty)
        trial.check(decision)
        attempt = opening.begin(decision, self.pc, skill, self.companions, self.opposing)
        decision.rely_on(Contest, decision.party).make(
            self.pc, skill, self.difficulty, self.purpose, trial.against
        )
        decision.announce(
            "contest.began",
            "S1",
            pc=self.pc,
            skill=skill,
            difficulty=self.difficulty,
            purpose=self.purpose,
            companions=self.companions,
            **_step_values(trial),
        )
        return opening.deal(decision, attempt, trial, _end)


@action("contest.play")
class Play(actions.Play):
    ENDING = _end


@action("contest.change")
class Change(actions.Change):
    pass


@action("contest.raise")
class Raise(actions.Raise):
    pass


@action("contest.resolve")
class Resolve(Action):
    # Each is one of the obstacle's cards, and the played card set against it.
    beat: tuple[tuple[str, str], ...] = ()

    def perform(self, decision: Decision) -> Resolved:
        attempt = plays.resume(decision, PART)
        shown = set_against(decision, attempt, self.beat, WORLD)
        undefeated = standing(shown.resistance, shown.pairing)
        ended = _end(decision, attempt, "lost" if undefeated else "won", undefeated)
        return Resolved(ended, shown.paid, shown.pairs)


@action("contest.abandon")
class Abandon(Action):
    why: str

    def perform(self, decision: Decision) -> Ended:
        attempt = plays.resume(decision, PART)
        require_reason(self.why, "a contest")
        decision.announce("contest.abandoned", "G9", pc=attempt.pc, skill=attempt.skill, why=self.why)
        opening.finish(decision, attempt, "abandoned")
        return conclude(decision, attempt.pc, attempt.skill, "abandoned", [])


@action("contest.record")
class Record(Action):
    """G8: a contest of which only the outcome is known."""

    pc: str
    skill: str
    won: bool
    undefeated: tuple[str, ...] = ()
    paid: int = 0
    purpose: str = ""
    obstacle: str = ""

    def perform(self, decision: Decision) -> Declared:
        decision.declared = True
        acting_pc(decision, self.pc)
        skill, status = _usable(decision, self.skill), declared_status(self.won, self.undefeated)
        trial = Trial(self.pc, skill, _obstacle(self.obstacle), tier=0)
        trial.check(decision)
        decision.announce(
            f"contest.{status}",
            "G8",
            pc=self.pc,
            skill=skill,
            purpose=self.purpose,
            undefeated=self.undefeated,
            **_step_values(trial),
        )
        pay_bribes(decision, self.pc, WORLD, self.paid)
        stakes = played_against(decision, [self.pc], self.undefeated, can_lose=True)
        ended = conclude(decision, self.pc, skill, status, self.undefeated, trial.against)
        return Declared(ended, self.paid, stakes)
