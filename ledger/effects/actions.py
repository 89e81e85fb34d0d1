"""The GM's own effects, and ending one early."""

from typing import NamedTuple

from ledger.effects.applying import RULE, Applied, Occasion, apply_effect, check_effects
from ledger.effects.spelling import IT, Bar, Bonus
from ledger.effects.waiting import Waiting
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, Remedy
from ledger.folding import fold
from ledger.world.calendar import today
from ledger.world.sheet import in_play


class EffectsApplied(NamedTuple):
    applied: list[Applied]


class EffectEnded(NamedTuple):
    id: int


@action("effect.apply")
class ApplyEffects(Action):
    """The GM asks for these in so many words, so the setting `effects` has no say."""

    text: str
    who: str | None = None
    cause: str = ""

    def perform(self, decision: Decision) -> EffectsApplied:
        if self.who:
            decision.side_with(in_play(decision, self.who).party)
        effects = check_effects(decision, self.text)
        if not effects:
            raise BadInput("No effect was given.")
        for effect in effects:
            if isinstance(effect.does, Bonus | Bar) and fold(effect.does.rolls.subject) == IT:
                raise BadInput(f'In "{effect.written}", name what it is against.')
        decision.announce(
            "effect.applied", RULE, who=self.who or decision.party, text=self.text, cause=self.cause
        )
        done = (apply_effect(decision, effect, Occasion(self.who, self.cause)) for effect in effects)
        return EffectsApplied([applied for applied in done if applied])


@action("effect.end")
class EndEffect(Action):
    number: int
    why: str = ""

    def perform(self, decision: Decision) -> EffectEnded:
        effect = decision.rely_on(Waiting, str(self.number))
        if (effect.open_until() or 0) < today(decision):
            raise BadInput(f"No effect {self.number} is waiting.", Remedy("effect.list"))
        effect.end()
        if effect.condition:
            decision.announce(
                "effect.cured",
                RULE,
                id=self.number,
                holder=effect.holder,
                condition=effect.condition,
                why=self.why,
            )
        else:
            decision.announce("effect.ended", RULE, id=self.number, cause=effect.cause, why=self.why)
        return EffectEnded(self.number)
