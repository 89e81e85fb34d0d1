"""Persuasion, from the first card to the last consequence."""

from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import within
from ledger.games.prodigy.cardplay import actions, opening, plays
from ledger.games.prodigy.cardplay.attempt import ORATOR, Attempt
from ledger.games.prodigy.cardplay.declaring import declared_status, require_reason
from ledger.games.prodigy.cardplay.outcomes import Dealt, Declared, Ended, Resolved
from ledger.games.prodigy.cardplay.showdown import pay_bribes, set_against
from ledger.games.prodigy.persuasion.persuasion import Persuasion, check_wait, conclude, trial_of
from ledger.games.prodigy.persuasion.spades import apply_spades, check_offered
from ledger.play.hearts import played_against
from ledger.world.settings import setting
from ledger.world.sheet import Sheet, acting_pc

PART = "persuasion"


def _end(decision: Decision, attempt: Attempt, status: str, undefeated: list[str]) -> Ended:
    persuasion = decision.rely_on(Persuasion, decision.party)
    opening.finish(decision, attempt, status)
    decision.announce(
        f"persuasion.{status}", pc=persuasion.pc, addressed=persuasion.addressed, undefeated=undefeated
    )
    return conclude(decision, persuasion.pc, persuasion.addressed, status, undefeated)


@action("persuasion.start")
class Start(Action):
    pc: str
    addressed: tuple[str, ...]
    request: str = ""
    companions: tuple[str, ...] = ()
    # How many companions the NPC has here, in place of what their sheet and the others addressed make.
    opposing: int | None = None

    def perform(self, decision: Decision) -> Dealt:
        acting_pc(decision, self.pc)
        opening.check_distinct(decision, (self.pc, *self.addressed, *self.companions))
        opening.check_free(decision)
        check_wait(decision, self.pc, self.addressed)
        npc, trial = decision.rely_on(Sheet, self.addressed[0]), trial_of(decision, self.pc, self.addressed)
        trial.check(decision)
        opposing = npc.detail("companions", 0) + len(self.addressed) - 1
        if self.opposing is not None:
            opposing = within(self.opposing, len(self.addressed) - 1, 1000, "The number of their companions")
        attempt = opening.begin(decision, self.pc, ORATOR, self.companions, opposing)
        decision.rely_on(Persuasion, decision.party).make(self.pc, list(self.addressed), self.request)
        decision.announce(
            "persuasion.began",
            pc=self.pc,
            addressed=self.addressed,
            request=self.request,
            companions=self.companions,
        )
        return opening.deal(decision, attempt, trial, _end)


@action("persuasion.play")
class Play(actions.Play):
    ENDING = _end


@action("persuasion.change")
class Change(actions.Change):
    pass


@action("persuasion.raise")
class Raise(actions.Raise):
    pass


@action("persuasion.resolve")
class Resolve(Action):
    # Each is one of the NPC's cards, and the played card set against it.
    beat: tuple[tuple[str, str], ...] = ()
    lose: tuple[str, ...] = ()

    def perform(self, decision: Decision) -> Resolved:
        attempt = plays.resume(decision, PART)
        shown = set_against(
            decision, attempt, self.beat, decision.rely_on(Persuasion, decision.party).addressed[0]
        )
        reading = setting(decision, "persuasion.spades")
        after = apply_spades(shown.arguments, shown.resistance, shown.pairing, self.lose, reading)
        check_offered(self.lose, shown.arguments, after)
        decision.tell(after.steps)
        ended = _end(decision, attempt, "lost" if after.undefeated else "won", after.undefeated)
        return Resolved(ended, shown.paid, shown.pairs, after.neutralised)


@action("persuasion.abandon")
class Abandon(Action):
    why: str

    def perform(self, decision: Decision) -> Ended:
        attempt, persuasion = plays.resume(decision, PART), decision.rely_on(Persuasion, decision.party)
        require_reason(self.why, "an attempt")
        decision.announce(
            "persuasion.abandoned", "G9", pc=persuasion.pc, addressed=persuasion.addressed, why=self.why
        )
        opening.finish(decision, attempt, "abandoned")
        return conclude(decision, persuasion.pc, persuasion.addressed, "abandoned", [])


@action("persuasion.record")
class Record(Action):
    """G8: an attempt of which only the outcome is known."""

    pc: str
    addressed: tuple[str, ...]
    won: bool
    undefeated: tuple[str, ...] = ()
    paid: int = 0
    request: str = ""

    def perform(self, decision: Decision) -> Declared:
        decision.declared = True
        acting_pc(decision, self.pc)
        opening.check_distinct(decision, self.addressed)
        status = declared_status(self.won, self.undefeated)
        attempt = decision.rely_on(Attempt, decision.party)
        if attempt.skill == ORATOR and set(self.addressed) & set(
            decision.rely_on(Persuasion, decision.party).addressed
        ):
            opening.check_free(decision)
        check_wait(decision, self.pc, self.addressed)
        people = {"pc": self.pc, "addressed": self.addressed}
        decision.announce("persuasion.began", "G8", **people, request=self.request, companions=())
        decision.announce(f"persuasion.{status}", "G8", **people, undefeated=self.undefeated)
        pay_bribes(decision, self.pc, self.addressed[0], self.paid)
        stakes = played_against(decision, [self.pc], self.undefeated, can_lose=True)
        ended = conclude(decision, self.pc, self.addressed, status, self.undefeated)
        return Declared(ended, self.paid, stakes)
