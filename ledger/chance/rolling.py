"""The only ways that dice are rolled."""

from collections.abc import Callable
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
from ledger.chance.supply import LEDGER, TABLE, Impossible, Need
from ledger.engine.decision import Decision
from ledger.errors import BadInput

LARGEST_TOTAL = 2**53
MOST_THROWN = 10 * MOST_DICE

T = TypeVar("T", int, "Rolled")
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
            values, seed, counters = pick(decision, len(faces), count)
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
    return evaluate(parse(notation), lambda die, count: roll_dice(decision, die, count, purpose))


def evaluate(expression: Expression, throw: Throw) -> Rolled:
    """Dice are thrown from left to right."""
    if isinstance(expression, int):
        rolled = Rolled(expression, [], [])
    elif isinstance(expression, Dice):
        rolled = _dice(expression, throw)
    elif isinstance(expression, Pool):
        rolled = _pool(expression, throw)
    else:
        left, right = evaluate(expression.left, throw), evaluate(expression.right, throw)
        total = OPERATIONS[expression.sign](left.total, right.total)
        rolled = Rolled(total, left.faces + right.faces, left.dropped + right.dropped)
    if abs(rolled.total) > LARGEST_TOTAL:
        raise BadInput("That roll's total is larger than the ledger can hold.")
    return rolled


def _kept_and_lost(results: list[T], modifier: Modifier) -> tuple[list[T], list[T]]:
    ordered = sorted(results, reverse=modifier.name.endswith("h"))
    chosen, others = ordered[: modifier.number], ordered[modifier.number :]
    return (chosen, others) if modifier.name.startswith("k") else (others, chosen)


def _pool(pool: Pool, throw: Throw) -> Rolled:
    kept = [evaluate(each, throw) for each in pool.rolls]
    faces, dropped = [face for each in kept for face in each.faces], []
    for modifier in pool.modifiers:
        kept, lost = _kept_and_lost(kept, modifier)
        dropped += [face for each in lost for face in each.faces]
    dropped += [face for each in kept for face in each.dropped]
    return Rolled(sum(each.total for each in kept), faces, dropped)


def _dice(dice: Dice, throw: Throw) -> Rolled:
    faces = list(throw(dice.die, dice.number))
    kept, dropped = list(faces), []
    for modifier in dice.modifiers:
        if modifier.name in KEEP_OR_DROP:
            kept, lost = _kept_and_lost(kept, modifier)
            dropped += lost
        elif modifier.name == AT_LEAST:
            kept = [max(face, modifier.number) for face in kept]
        elif modifier.name == AT_MOST:
            kept = [min(face, modifier.number) for face in kept]
        elif modifier.name == COUNT_SUCCESSES:
            kept = [int(modifier.matches(face)) for face in kept]
        else:
            # Each extra die is a die of its own, thrown after all the earlier ones.
            latest = kept
            while matching := list(filter(modifier.matches, latest)):
                if len(faces) > MOST_THROWN:
                    raise BadInput(f"That roll grew to more than {MOST_THROWN:,} dice.")
                if modifier.name in (REROLL, REROLL_ONCE):
                    kept = [face for face in kept if not modifier.matches(face)]
                    dropped += matching
                latest = throw(dice.die, len(matching))
                faces += latest
                kept = kept + latest
                if modifier.name not in (EXPLODE, REROLL):
                    break
    return Rolled(sum(kept), faces, dropped)
