"""A roll that no game's rules ask for. It takes the effects that are waiting for it (G17)."""

from typing import NamedTuple

from ledger.chance.rolling import roll
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput
from ledger.world.names import PEOPLE, require
from ledger.world.sheet import Sheet


class RollResult(NamedTuple):
    total: int
    dice: list[int]
    dropped: list[int]
    # G17: from effects that were waiting. The total includes it.
    bonus: int = 0


@action("chance.roll")
class Roll(Action):
    notation: str
    purpose: str = ""
    who: str | None = None

    def perform(self, decision: Decision) -> RollResult:
        if self.who:
            require(decision, self.who, *PEOPLE)
            decision.side_with(decision.load(Sheet, self.who).party)
        bonus = self._bonus(decision)
        rolled = roll(decision, self.notation, self.purpose or self.notation)
        if not rolled.faces:
            raise BadInput(f'"{self.notation}" has no dice in it.', "Write it like 2d6+1.")
        decision.announce(
            "chance.rolled", notation=self.notation, purpose=self.purpose, who=self.who, **rolled._asdict()
        )
        if bonus:
            decision.announce(
                "effect.totalled", "G17", roll=rolled.total, bonus=bonus, total=rolled.total + bonus
            )
        return RollResult(rolled.total + bonus, rolled.faces, rolled.dropped, bonus)

    def _bonus(self, decision: Decision) -> int:
        """Its purpose is its kind, or what it is against. A secret roll uses nothing up, since that would show."""
        if not self.who or decision.call.in_secret or not decision.has_played("effect"):
            return 0
        # Most campaigns have nothing waiting.
        from ledger.effects.waiting import ANY_ROLL, check_bars, use_bonuses

        check_bars(decision, "G17", self.who, (ANY_ROLL, self.purpose), self.purpose)
        return use_bonuses(decision, self.who, (ANY_ROLL, self.purpose), self.purpose)
