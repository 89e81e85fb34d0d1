"""The only ways that dice are rolled."""

from collections.abc import Callable
from typing import NamedTuple

from ledger.chance.notation import EXPLODE, MOST_DICE, Dice, Expression, faces_of, parse
from ledger.chance.seeds import Chance, pick
from ledger.chance.supply import LEDGER, TABLE, Impossible, Need
from ledger.engine.decision import Decision
from ledger.errors import BadInput

LARGEST_TOTAL = 2**53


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
    chance.roll(die, given, TABLE)
    return given


def roll(decision: Decision, notation: str, purpose: str) -> Rolled:
    return evaluate(parse(notation), lambda die, count: roll_dice(decision, die, count, purpose))


def evaluate(expression: Expression, throw: Callable[[str, int], list[int]]) -> Rolled:
    """Dice are thrown from left to right."""
    if isinstance(expression, int):
        rolled = Rolled(expression, [], [])
    elif isinstance(expression, Dice):
        rolled = _pool(expression, throw)
    else:
        left, right = evaluate(expression.left, throw), evaluate(expression.right, throw)
        totals = {"+": left.total + right.total, "-": left.total - right.total, "*": left.total * right.total}
        rolled = Rolled(totals[expression.sign], left.faces + right.faces, left.dropped + right.dropped)
    if abs(rolled.total) > LARGEST_TOTAL:
        raise BadInput("That roll's total is larger than the ledger can hold.")
    return rolled


def _pool(dice: Dice, throw: Callable[[str, int], list[int]]) -> Rolled:
    faces = list(throw(dice.die, dice.number))
    kept, dropped = list(faces), []
    for name, count in dice.modifiers:
        if name == EXPLODE:
            # Each extra die joins the pool as a die of its own, after all the earlier ones.
            latest = kept
            while extra := latest.count(faces_of(dice.die)[-1]):
                if len(faces) > 10 * MOST_DICE:
                    raise BadInput(f"That roll exploded into more than {10 * MOST_DICE:,} dice.")
                latest = throw(dice.die, extra)
                faces += latest
                kept = kept + latest
        else:
            ordered = sorted(kept, reverse=name[1] == "h")
            chosen, others = ordered[:count], ordered[count:]
            kept, lost = (chosen, others) if name[0] == "k" else (others, chosen)
            dropped += lost
    return Rolled(sum(kept), faces, dropped)
