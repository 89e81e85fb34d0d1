"""How often fair play strays as far as someone did. Each figure is exact, or else too high: never too low."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from math import exp, lgamma, log, sqrt
from typing import NamedTuple

from ledger.chance.notation import faces_of

# Beyond this much arithmetic, a bound serves in place of the exact chance.
MOST_WORK = 2_000_000


def as_far_from_par(weights: Sequence[float], at: int, par: float) -> float:
    """The chance of landing at least as far from par, on either side."""
    distance = abs(at - par) - 1e-9
    return min(1.0, sum(weight for value, weight in enumerate(weights) if abs(value - par) >= distance))


def dice_odds(dice: Counter[str], total: int) -> tuple[float, float, bool]:
    """Par, the chance of a total as far from it, and whether that chance is exact."""
    kinds = [(faces_of(die), count) for die, count in dice.items()]
    lowest = sum(faces[0] * count for faces, count in kinds)
    spread = sum((len(faces) - 1) * count for faces, count in kinds)
    par = lowest + spread / 2
    if dice.total() * spread > MOST_WORK:
        # Chernoff's bound. A fair die's tails are no heavier than those of a normal curve with its variance.
        variance = sum((len(faces) ** 2 - 1) / 12 * count for faces, count in kinds)
        return par, min(1.0, 2 * exp(-((total - par) ** 2) / (2 * variance))), False
    at_most = _totals(tuple(sorted((len(faces), count) for faces, count in kinds)))
    # The totals lie evenly about par.
    return par, min(1.0, 2 * at_most[min(total - lowest, lowest + spread - total)]), True


def lean_odds(dice: Mapping[str, Mapping[int, int]]) -> float:
    """Chernoff's bound for dice of several kinds, scaled so that a big die weighs no more than a small one."""
    lean, rolls = 0.0, 0
    for die, counts in dice.items():
        if len(faces := faces_of(die)) > 1:
            middle, deviation = (faces[0] + faces[-1]) / 2, sqrt((len(faces) ** 2 - 1) / 12)
            lean += sum((face - middle) * count for face, count in counts.items()) / deviation
            rolls += sum(counts.values())
    return min(1.0, 2 * exp(-(lean**2) / (2 * rolls))) if rolls else 1.0


@lru_cache(maxsize=64)
def _totals(dice: tuple[tuple[int, int], ...]) -> list[float]:
    """The chance of each total or less, from the lowest, of so many dice with so many sides."""
    weights = [1.0]
    for sides in (sides for sides, count in dice for _ in range(count)):
        sums = [0.0] * sides + list(accumulate(weights + [0.0] * (sides - 1)))
        weights = [(upper - lower) / sides for upper, lower in zip(sums[sides:], sums, strict=False)]
    return list(accumulate(weights))


def card_odds(chances: Sequence[float], high: int) -> tuple[float, float]:
    """Par is exact. Taking the draws as independent makes a streak look a little likelier than it is."""
    par = sum(chances)
    if len(chances) ** 2 > MOST_WORK:
        # Freedman's bound, which holds however each draw depends on those before.
        distance, variance = abs(high - par), sum(chance * (1 - chance) for chance in chances)
        return par, min(1.0, 2 * exp(-(distance**2) / (2 * (variance + distance / 3)))) if distance else 1.0
    weights = [1.0]
    for chance in chances:
        weights = [
            miss * (1 - chance) + hit * chance for miss, hit in zip([*weights, 0], [0, *weights], strict=True)
        ]
    return par, as_far_from_par(weights, high, par)


class Unevenness(NamedTuple):
    # Fair dice are as uneven at most this often.
    chance: float
    # The face that is furthest from par, unless it is the faces together that stand out.
    face: int | None


def face_odds(die: str, counts: Mapping[int, int]) -> Unevenness:
    """Two tests share the chance: one for a single face, and one for a lean that is spread over many."""
    faces, rolls = faces_of(die), sum(counts.values())
    most = max(counts, key=lambda face: (counts[face], face))
    least = next((face for face in faces if face not in counts), None)
    least = min(counts, key=lambda face: (counts[face], face)) if least is None else least
    one, face = min(
        (_tail(rolls, len(faces), counts[most], 1), most),
        (_tail(rolls, len(faces), counts.get(least, 0), -1), least),
    )
    # Any face could have strayed, and either way.
    single, spread = 2 * len(faces) * one, _spread(len(faces), list(counts.values()))
    return Unevenness(min(1.0, 2 * min(single, spread)), face if single <= max(spread, 1e-6) else None)


def straying_with(die: str, counts: Mapping[int, int], face: int) -> list[int]:
    """A face that stands out, and the others that stray far the same way. It adds to no verdict."""
    faces, rolls = faces_of(die), sum(counts.values())
    step = 1 if counts.get(face, 0) * len(faces) > rolls else -1
    # A face can be too rare only where there are more rolls than faces.
    return [
        each
        for each in (sorted(counts) if step > 0 else faces)
        if each == face or len(faces) * _tail(rolls, len(faces), counts.get(each, 0), step) < 0.05
    ]


@lru_cache(maxsize=4096)
def _tail(rolls: int, sides: int, count: int, step: int) -> float:
    """The binomial chance that a given face comes up this many times, or any further in the direction of `step`."""
    if sides == 1 or (count * sides - rolls) * step < 0:
        return 1.0
    total = 0.0
    for times in range(count, rolls + 1 if step > 0 else -1, step):
        ways = lgamma(rolls + 1) - lgamma(times + 1) - lgamma(rolls - times + 1)
        term = exp(ways - times * log(sides) + (rolls - times) * log(1 - 1 / sides))
        total += term
        if term <= total * 1e-17:
            break
    return total


def _spread(sides: int, counts: Sequence[int]) -> float:
    """How much likelier a fair die makes these rolls than a die of unknown weights does.

    For a fair die that ratio falls to p with a chance of at most p (Markov's inequality), for any number of rolls.
    The unknown weights are an even mix of Dirichlet priors, from badly loaded to nearly fair.
    """
    rolls = sum(counts)
    logs = [
        lgamma(sides * prior)
        - lgamma(sides * prior + rolls)
        + sum(lgamma(prior + count) - lgamma(prior) for count in counts)
        + rolls * log(sides)
        for prior in (0.25, 1, 4, 16, 64)
    ]
    best = max(logs)
    return exp(min(-best - log(sum(exp(each - best) for each in logs) / len(logs)), 0))
