"""The only ways that dice are rolled."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from ledger.chance.notation import (
    AT_LEAST,
    AT_MOST,
    COUNT_SUCCESSES,
    EXPLODE,
    KEEP_OR_DROP,
    MOST_DICE,
    OPERATIONS,
    REROLL,
    REROLL_ONCE,
    Dice,
    Expression,
    Modifier,
    Pool,
    faces_of,
    parse,
)
from ledger.chance.seeds import PREPARED, Chance, pick
from ledger.engine.decision import Decision
from ledger.engine.supply import LEDGER, TABLE, Impossible, Need
from ledger.errors import BadInput
from ledger.registry import RULES

LARGEST_TOTAL = 2**53
MOST_THROWN = 10 * MOST_DICE

T = TypeVar("T")
# Given a die and a count, it gives the faces.
Throw = Callable[[str, int], list[int]]


class Rolled(NamedTuple):
    total: int
    faces: list[int]
    dropped: list[int]


def roll_dice(decision: Decision, die: str, count: int, purpose: str) -> list[int]:
    """Roll `count` of a die such as "d10". `purpose` ends the phrase "a d10 for ..."."""
    faces, chance = faces_of(die), decision.load(Chance)
    given = []
    for position in range(1, count + 1):
        face = decision.supply.die(Need(die, purpose, position, count))
        if face is None:
            values, seed, counters = pick(decision, faces, count)
            rolled = [faces[value] for value in values]
            chance.roll(die, rolled, LEDGER, seed, counters)
            return rolled
        if face not in faces:
            hint = f"Write its 0 as {faces[-1]}." if face == 0 and die in ("d10", "d100") else None
            raise Impossible(f"A {die} cannot show {face}.", hint)
        given.append(face)
    chance.roll(die, given, PREPARED if decision.call.in_secret else TABLE)
    return given


def roll(decision: Decision, notation: str, purpose: str) -> Rolled:
    """Roll what a text such as "2d6+1" stands for."""
    return evaluate(parse(notation), partial(roll_dice, decision, purpose=purpose), decision.rules)


def check_always_fits(notation: str) -> None:
    """Refuse a roll that could be too large. To refuse it only if it were would tell what the dice showed."""
    if _most(parse(notation)) > LARGEST_TOTAL:
        raise BadInput("That roll's total could be larger than the ledger can hold.")


def _most(expression: Expression) -> int:
    """Neither it nor any part of it can be further from 0."""
    if isinstance(expression, int):
        return abs(expression)
    if isinstance(expression, Dice):
        bounds = (each.number for each in expression.modifiers if each.name == AT_LEAST)
        count = 2 * MOST_THROWN if expression.modifiers else expression.number
        return count * max((faces_of(expression.die)[-1], *bounds))
    if isinstance(expression, Pool):
        return sum(map(_most, expression.rolls))
    left, right = _most(expression.left), _most(expression.right)
    return max(left * right, left, right) if expression.sign == "*" else left + right


def evaluate(expression: Expression, throw: Throw, rules: int = RULES) -> Rolled:
    """Dice are thrown from left to right."""
    if isinstance(expression, int):
        rolled = Rolled(expression, [], [])
    elif isinstance(expression, Dice):
        rolled = _dice(expression, throw, rules)
    elif isinstance(expression, Pool):
        rolled = _pool(expression, throw, rules)
    else:
        left, right = evaluate(expression.left, throw, rules), evaluate(expression.right, throw, rules)
        total = OPERATIONS[expression.sign](left.total, right.total)
        rolled = Rolled(total, left.faces + right.faces, left.dropped + right.dropped)
    if abs(rolled.total) > LARGEST_TOTAL:
        raise BadInput("That roll's total is larger than the ledger can hold.")
    return rolled


def _kept_and_lost(ordered: list[T], modifier: Modifier) -> tuple[list[T], list[T]]:
    """`ordered` starts at the end that the modifier names."""
    chosen, others = ordered[: modifier.number], ordered[modifier.number :]
    return (chosen, others) if modifier.name.startswith("k") else (others, chosen)


def _pool(pool: Pool, throw: Throw, rules: int) -> Rolled:
    kept = [evaluate(each, throw, rules) for each in pool.rolls]
    faces, dropped = [face for each in kept for face in each.faces], []
    for modifier in pool.modifiers:
        kept, lost = _kept_and_lost(sorted(kept, reverse=modifier.name.endswith("h")), modifier)
        dropped += [face for each in lost for face in each.faces]
    dropped += [face for each in kept for face in each.dropped]
    return Rolled(sum(each.total for each in kept), faces, dropped)


def _dice(dice: Dice, throw: Throw, rules: int) -> Rolled:
    thrown = _Thrown(dice, throw, rules)
    for modifier in dice.modifiers:
        if modifier.name in KEEP_OR_DROP:
            thrown.keep_or_drop(modifier)
        elif modifier.name in (AT_LEAST, AT_MOST):
            thrown.bound(modifier)
        elif modifier.name == COUNT_SUCCESSES:
            thrown.count_successes(modifier)
        else:
            thrown.throw_again(modifier)
    return Rolled(sum(thrown.counts[place] for place in thrown.kept), thrown.faces, thrown.dropped)


class _Thrown:
    """The dice of one NdS, each known by its place in the order thrown. It has a face, and counts as some number."""

    def __init__(self, dice: Dice, throw: Throw, rules: int) -> None:
        self._throw = partial(throw, dice.die)
        self.faces = list(self._throw(dice.number))
        self.counts = list(self.faces)
        self.kept = list(range(dice.number))
        self.dropped: list[int] = []
        self._rules = rules
        # Under the first rules, a modifier tested what the earlier ones had made a die count as.
        self._tested = self.counts if rules < 2 else self.faces
        self._success: Modifier | None = None

    def keep_or_drop(self, modifier: Modifier) -> None:
        """Of dice with the same face, the earlier is lost first."""
        by_face = -1 if modifier.name.endswith("h") else 1
        by_place = -1 if modifier.name.startswith("k") else 1
        ordered = sorted(self.kept, key=lambda place: (by_face * self._tested[place], by_place * place))
        self.kept, lost = _kept_and_lost(ordered, modifier)
        self.dropped += [self._tested[place] for place in lost]

    def bound(self, modifier: Modifier) -> None:
        for place in self.kept:
            face = self._tested[place]
            if face < modifier.number if modifier.name == AT_LEAST else face > modifier.number:
                self.counts[place] = modifier.number

    def count_successes(self, modifier: Modifier) -> None:
        for place in self.kept:
            self.counts[place] = int(modifier.matches(self._tested[place]))
        # Later dice are judged too. Foundry adds their faces to the successes, which no game means.
        self._success = modifier if self._rules >= 2 else None

    def throw_again(self, modifier: Modifier) -> None:
        """Each extra die is a die of its own, thrown after all the earlier ones."""
        latest = self.kept
        while matching := [place for place in latest if modifier.matches(self._tested[place])]:
            if len(self.faces) > MOST_THROWN:
                raise BadInput(f"That roll grew to more than {MOST_THROWN:,} dice.")
            if modifier.name in (REROLL, REROLL_ONCE):
                self.kept = [place for place in self.kept if not modifier.matches(self._tested[place])]
                self.dropped += [self._tested[place] for place in matching]
            latest = self._add(self._throw(len(matching)))
            if modifier.name not in (EXPLODE, REROLL):
                break

    def _add(self, faces: list[int]) -> list[int]:
        places = list(range(len(self.faces), len(self.faces) + len(faces)))
        self.faces += faces
        self.counts += [int(self._success.matches(face)) if self._success else face for face in faces]
        self.kept = self.kept + places
        return places
