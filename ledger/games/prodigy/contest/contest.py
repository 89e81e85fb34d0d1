"""What a party's attempt is against, when it is not a person, and the failures after it."""

import re
from collections.abc import Sequence
from functools import partial

from eventsourcing.domain import event

from ledger.cards.playing import JOKER
from ledger.chance.rolling import roll
from ledger.consequences.consequence import Arisen, bring_about
from ledger.effects.applying import apply_effects
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.games.prodigy.cardplay.outcomes import Ended
from ledger.games.prodigy.contest.skills import effects_of, failure, failure_table
from ledger.items.item import carried_by
from ledger.world.names import name_of

SNAPPED = "item picks"
PICKS = re.compile(r"(lock[ -]?)?picks?", re.IGNORECASE)


class Contest(Aggregate):
    """Keyed by party."""

    KIND = "contest"

    def __init__(self) -> None:
        self.pc = ""
        self.skill = ""
        self.difficulty = 0
        self.purpose = ""
        self.obstacle = ""

    @event("Made", topic="contest.made")
    def make(self, pc: str, skill: str, difficulty: int, purpose: str = "", obstacle: str = "") -> None:
        self.pc, self.skill, self.difficulty, self.purpose = pc, skill, difficulty, purpose
        self.obstacle = obstacle


def _with_own_picks(view: View, pc: str, effects: str) -> str:
    """The effects, with the picks called what this PC's are, such as "Lockpicks"."""
    if not effects.endswith(SNAPPED):
        return effects
    held = (name_of(view, holding.item) for holding in carried_by(view, pc))
    name = next(filter(PICKS.fullmatch, held), None)
    return f"{effects.removesuffix(SNAPPED)}item {name}" if name else effects


def conclude(
    decision: Decision, pc: str, skill: str, status: str, undefeated: Sequence[str], obstacle: str = ""
) -> Ended:
    """S2: each undefeated card but a Joker is a failure. Unless the ledger applies it (S3), it stays pending."""

    def roll_for(card: str, notation: str) -> int:
        total, faces, _ = roll(decision, notation, f"the failure of {card}")
        decision.explain("contest.rolled", "S2", card=card, dice=notation, faces=faces, total=total)
        return total

    failures, consequences = [], []
    for card in (card for card in undefeated if card != JOKER):
        table = failure_table(decision, skill)
        failed = failure(table, card, partial(roll_for, card))
        terms = {
            "kind": "failure",
            "skill": skill,
            **{key: value for key, value in failed._asdict().items() if value not in (None, ())},
        }
        consequence = bring_about(decision, terms, pc)
        number = consequence.number
        decision.explain("consequence.arose", "S2", id=number, terms=terms, who=pc, other=None)
        effects = _with_own_picks(decision, pc, effects_of(table, card))
        applied = apply_effects(decision, effects, pc, f"{skill.title()}, {card}", obstacle)
        if any(each.amount or each.id for each in applied):
            consequence.close("done")
            decision.explain("contest.applied", "S3", id=number)
        failures.append(failed._replace(consequence=number, applied=tuple(applied)))
        consequences.append(Arisen(number, terms))
    return Ended(status, list(undefeated), consequences, failures)
