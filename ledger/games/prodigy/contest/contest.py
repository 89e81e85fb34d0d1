"""What a party's attempt is against, when it is not a person, and the failures after it."""

from collections.abc import Sequence
from functools import partial

from eventsourcing.domain import event

from ledger.cards.playing import JOKER
from ledger.chance.rolling import roll
from ledger.consequences.consequence import Arisen, bring_about
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.games.prodigy.cardplay.outcomes import Ended
from ledger.games.prodigy.contest.skills import failure, failure_table


class Contest(Aggregate):
    """Keyed by party."""

    KIND = "contest"

    def __init__(self) -> None:
        self.pc = ""
        self.skill = ""
        self.difficulty = 0
        self.purpose = ""

    @event("Made", topic="contest.made")
    def make(self, pc: str, skill: str, difficulty: int, purpose: str = "") -> None:
        self.pc, self.skill, self.difficulty, self.purpose = pc, skill, difficulty, purpose


def conclude(decision: Decision, pc: str, skill: str, status: str, undefeated: Sequence[str]) -> Ended:
    """S2: each undefeated card but a Joker is a failure, pending until the GM marks it."""

    def roll_for(card: str, notation: str) -> int:
        total, faces, _ = roll(decision, notation, f"the failure of {card}")
        decision.explain("contest.rolled", "S2", card=card, dice=notation, faces=faces, total=total)
        return total

    failures, consequences = [], []
    for card in (card for card in undefeated if card != JOKER):
        failed = failure(failure_table(decision, skill), card, partial(roll_for, card))
        terms = {
            "kind": "failure",
            "skill": skill,
            **{key: value for key, value in failed._asdict().items() if value is not None},
        }
        number = bring_about(decision, terms, pc).number
        decision.explain("consequence.arose", "S2", id=number, terms=terms, who=pc, other=None)
        failures.append(failed._replace(consequence=number))
        consequences.append(Arisen(number, terms))
    return Ended(status, list(undefeated), consequences, failures)
