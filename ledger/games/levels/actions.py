"""Making a test, adding to its levels, and spending them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ledger.cards.playing import JOKER, WITH_JOKERS
from ledger.chance.rolling import roll
from ledger.effects.applying import Applied, effects_are_applied
from ledger.effects.waiting import ANY_ROLL, check_bars, use_bonuses
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, Refused, Remedy, choose, within
from ledger.games.levels import rules, uses
from ledger.games.levels.catalogue import FAILURE, PLURAL, Effect, effect_with_id, facet_named, spelled
from ledger.games.levels.result import Latest, Result, Tally, result_of
from ledger.play.hearts import Stake, in_hand
from ledger.values import Inline
from ledger.world.names import kind_of, name_of
from ledger.world.settings import setting
from ledger.world.sheet import Sheet, in_play

LARGEST = 1_000_000
PASSED = {rules.PASS: True, rules.FAIL: False, rules.STALEMATE: None}


class Scored(NamedTuple):
    roll: int | None
    score: int
    difficulty: int
    result: str
    facet: str | None
    trump: str | None
    pips: int | None
    successes: int
    failures: int


class Tested(NamedTuple):
    # None for a stalemate.
    passed: bool | None
    borderline: bool
    scored: Inline[Scored]
    stakes: Sequence[Stake]


class LevelsAdded(NamedTuple):
    test: int
    added: Tally
    unspent: Inline[Tally]


class Bought(NamedTuple):
    effect: str
    kind: str
    category: str
    levels: int


class LevelsSpent(NamedTuple):
    test: int
    bought: Inline[Bought]
    text: str
    unspent: Inline[Tally]
    # L7: the test as it now stands, if the Score changed.
    score: int | None = None
    result: str | None = None
    cancelled: int = 0
    applied: Sequence[Applied] = ()


def _acting(decision: Decision, who: str) -> Sheet:
    sheet = in_play(decision, who)
    decision.side_with(sheet.party)
    return sheet


def _resume(decision: Decision, who: str, test: int | None) -> Result:
    _acting(decision, who)
    result = result_of(decision, who, test)
    decision.within = result.entry
    return result


@action("levels.test")
class MakeTest(Action):
    who: str
    difficulty: int
    # A number that the table rolled, or dice to roll.
    roll: str | None = None
    facet: str | None = None
    trump: str | None = None
    waive: bool = False
    ordeal: tuple[str, ...] = ()
    purpose: str = ""
    # A number that is tested as it stands, in place of a roll.
    value: int | None = None

    def perform(self, decision: Decision) -> Tested:
        terms = self._terms(decision, _acting(decision, self.who))
        facet, trump = (each.name if each else None for each in (terms.facet, terms.trump))
        pips = rules.pips(self.ordeal, terms.trump) if self.ordeal else None
        kinds = (ANY_ROLL, "test", *filter(None, [facet]))
        check_bars(decision, "G17", self.who, kinds, self.purpose)
        terms = terms._replace(bonus=use_bonuses(decision, self.who, kinds, self.purpose))
        rolled = (
            None if self.roll is None else roll(decision, self.roll, f"{name_of(decision, self.who)}'s test")
        )
        base = rolled.total if rolled else (pips or 0) if self.value is None else self.value
        judged = rules.judge(base, terms, from_dice=rolled is not None)

        result = decision.rely_on(Result, str(decision.number))
        result.record(self.who, judged.score, self.difficulty, judged.result, facet, self.purpose)
        result.earn(judged.successes, judged.failures)
        decision.rely_on(Latest, self.who).move_to(decision.number)
        decision.within = decision.number

        total = rolled.total if rolled else None
        scored = Scored(
            total, judged.score, self.difficulty, judged.result, facet, trump, pips, *result.unspent
        )
        decision.announce("levels.tested", "L1", who=self.who, purpose=self.purpose, **scored._asdict())
        if rolled and rolled.faces:
            decision.explain("levels.rolled", "L1", notation=self.roll, **rolled._asdict())
        if self.value is not None:
            decision.explain("levels.unrolled", "L3", value=self.value)
        if self.ordeal:
            trumps = rules.trumps_among(self.ordeal, terms.trump)
            are_scored = not rolled and self.value is None
            decision.explain(
                "levels.ordeal", "L5", cards=self.ordeal, trumps=trumps, pips=pips, scored=are_scored
            )
        if (own := judged.score - terms.bonus) != base:
            decision.explain("levels.bonus", "L1", base=base, bonus=own - base, score=own)
        decision.tell(judged.steps)
        stakes = in_hand(decision, [self.who], self.ordeal) if kind_of(self.who) == "pc" else []
        borderline = judged.score == self.difficulty
        return Tested(PASSED[judged.result], borderline, scored, stakes)

    def _terms(self, decision: Decision, sheet: Sheet) -> rules.Terms:
        within(self.difficulty, 1, LARGEST, "The difficulty")
        facet, trump = (None if name is None else facet_named(name) for name in (self.facet, self.trump))
        if self.value is not None:
            within(self.value, 0, LARGEST, "The value")
            if self.roll is not None:
                raise BadInput(
                    "A test is of a roll or of a value, and not of both.", Remedy("levels.give_roll")
                )
        elif self.roll is None and not self.ordeal:
            raise BadInput("A test needs a roll.", Remedy("levels.give_roll"))
        if trump and not facet and not self.ordeal:
            raise BadInput(
                f"{trump.name} is the trump, but which Facet is used?", Remedy("levels.give_facet")
            )
        if self.waive and not (facet and trump):
            raise BadInput("Only a misfit Facet has a level to waive.", Remedy("levels.give_both_facets"))
        if surplus := Counter(self.ordeal) - Counter(WITH_JOKERS):
            card = next(iter(surplus))
            raise Refused("G5", f"A deck has {'only two Jokers' if card == JOKER else f'only one {card}'}.")
        terms = rules.Terms(self.difficulty, facet, trump, self.waive, setting(decision, "levels.borderline"))
        if setting(decision, "levels.numerology") == "true":
            return terms._replace(geometry=sheet.detail("geometry"), nemesis=sheet.detail("nemesis"))
        return terms


@action("levels.add")
class AddLevels(Action):
    who: str
    why: str
    successes: int = 0
    failures: int = 0
    test: int | None = None

    def perform(self, decision: Decision) -> LevelsAdded:
        within(self.successes, 0, LARGEST, "The successes to add")
        within(self.failures, 0, LARGEST, "The failures to add")
        if not (self.successes or self.failures):
            raise BadInput("No levels were given to add.", Remedy("levels.give_levels"))
        if not self.why.strip():
            raise BadInput("Added levels need a reason.", Remedy("levels.give_reason"))
        result = _resume(decision, self.who, self.test)
        result.earn(self.successes, self.failures)
        added = Tally(self.successes, self.failures)
        decision.announce(
            "levels.added", "L6", who=self.who, test=result.entry, why=self.why, **added._asdict()
        )
        decision.explain("levels.left", "L6", **result.unspent._asdict())
        return LevelsAdded(result.entry, added, result.unspent)


@action("levels.spend")
class SpendLevels(Action):
    who: str
    effect: str
    # By default, the effect's cost.
    levels: int | None = None
    test: int | None = None
    note: str = ""
    # L7: which of the effect's uses, its amount where that can vary, and whom it is for.
    use: str | None = None
    amount: int | None = None
    on: str | None = None

    def perform(self, decision: Decision) -> LevelsSpent:
        result, effect = _resume(decision, self.who, self.test), effect_with_id(self.effect)
        levels = (
            effect.cost if self.levels is None else within(self.levels, 1, LARGEST, "The number of levels")
        )
        if levels != effect.cost and not effect.of_facet:
            raise BadInput(f"{effect.name} costs exactly {spelled(effect.kind, effect.cost)}.")
        self._check(decision, result, effect, levels)
        use = self._use(decision, result, effect, levels)
        if (short := levels - result.left(effect.kind)) > 0:
            # G4: the GM has overruled, and so grants what was lacking.
            result.earn(**{PLURAL[effect.kind]: short})
        result.spend(effect.id, effect.kind, levels)
        bought = Bought(effect.name, effect.kind, effect.category, levels)
        decision.announce(
            "levels.spent", "L6", who=self.who, test=result.entry, **bought._asdict(), note=self.note
        )
        decision.explain("levels.effect", "L6", id=effect.id, levels=levels)
        if use.changes_score:
            uses.rescore(decision, result, use)
        cancelled = uses.cancel_failures(decision, result, use.cancels * levels) if use.cancels else 0
        applied = uses.change_counters(decision, use, self.on or self.who, self.amount, effect.name)
        decision.explain("levels.left", "L6", **result.unspent._asdict())
        spent = LevelsSpent(result.entry, bought, effect.text(levels), result.unspent)
        if use.changes_score:
            return spent._replace(score=result.score, result=result.result)
        return spent._replace(cancelled=cancelled, applied=tuple(applied))

    def _use(self, decision: Decision, result: Result, effect: Effect, levels: int) -> uses.Use:
        """L7: the one that was chosen, or else the usual one. A blank one leaves it all to the table."""
        known = uses.uses_of(effect, levels)
        if known and not effects_are_applied(decision):
            if (self.use, self.amount, self.on) != (None, None, None):
                raise Refused("G17", "This campaign only records effects.", Remedy("effect.turn_on"))
            return uses.Use()
        named = {use.name: use for use in known if use.name}
        if self.use is None:
            use = next((use for use in known if not use.optional), uses.Use())
        elif named:
            use = named[choose(self.use, named, f"use of {effect.name} called")]
        else:
            raise BadInput(f"For {spelled(effect.kind, levels)}, {effect.name} has no uses to choose among.")
        if self.amount is not None:
            if not use.takes_amount:
                raise BadInput(f"This use of {effect.name} takes no amount.")
            within(self.amount, 1, use.most or LARGEST, f"The amount of {effect.name}")
        if self.on is not None:
            if use.on != uses.ANYONE:
                raise BadInput(f"This use of {effect.name} cannot be given to someone else.")
            in_play(decision, self.on)
        if use.cancels and not result.left(FAILURE):
            raise Refused("L7", f"{name_of(decision, self.who)}'s test has no failures left to cancel.")
        return use

    def _check(self, decision: Decision, result: Result, effect: Effect, levels: int) -> None:
        name, left = name_of(decision, self.who), result.left(effect.kind)
        if not result.offers(effect):
            message = f"{effect.name} belongs to {effect.category}, and {name}'s test used {result.facet or 'no Facet'}."
            hint = Remedy("levels.see_affordable", name=name, test=self.test)
            decision.refuse("L6", message, hint, entry=result.entry)
        if levels > left:
            message = (
                f"{effect.name} would take {spelled(effect.kind, levels)}, and {name} has {left:,} unspent."
            )
            hint = Remedy("levels.grant_more", name=name, test=self.test)
            decision.refuse("L6", message, hint, entry=result.entry)
