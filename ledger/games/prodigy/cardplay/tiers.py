"""S3 and G17: what waiting effects do to the number of cards that each side draws."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ledger.effects.waiting import bonuses, check_bars, use_bonuses
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.games.prodigy import TIERS
from ledger.games.prodigy.cardplay.attempt import ORATOR
from ledger.world.sheet import Sheet

# The kinds of roll that bear on the other side: its tier, and its cards on top of that.
DIFFICULTY, RESISTANCE = "difficulty", "resistance"


class Tiers(NamedTuple):
    hand: int
    resistance: int


class Trial(NamedTuple):
    """A PC's skill against an obstacle or an NPC, by name, of some tier."""

    pc: str
    skill: str
    against: str
    tier: int

    @property
    def kinds(self) -> tuple[str, str]:
        """What a bonus or a bar may call this attempt."""
        return self.skill, "persuasion" if self.skill == ORATOR else "contest"

    def expected(self, view: View) -> Tiers:
        """The tiers that would be drawn by now."""
        return self._tiers(
            view, lambda kinds: sum(each.amount or 0 for each in bonuses(view, self.pc, kinds, self.against))
        )

    def check(self, decision: Decision) -> None:
        """Refuse it if it is barred."""
        check_bars(decision, "G17" if self.skill == ORATOR else "S3", self.pc, self.kinds, self.against)

    def take(self, decision: Decision) -> Tiers:
        """The tiers to draw by, using up the bonuses that waited for this."""
        return self._tiers(decision, lambda kinds: use_bonuses(decision, self.pc, kinds, self.against))

    def _tiers(self, view: View, bonus_to: Callable[[Sequence[str]], int]) -> Tiers:
        resistance = self.tier + bonus_to([DIFFICULTY])
        if cards := bonus_to([RESISTANCE]):
            # Even with no tier, one card resists.
            resistance = max(resistance, 1) + cards
        hand = view.rely_on(Sheet, self.pc).skill(self.skill) + bonus_to(self.kinds)
        return Tiers(*(max(TIERS[0], min(tier, TIERS[-1])) for tier in (hand, resistance)))
