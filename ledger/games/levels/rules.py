"""From a roll to its levels. Each rule yields a step for every level that it gives."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ledger.cards.playing import suit_of, value_of
from ledger.games.levels.catalogue import Facet
from ledger.journal.steps import Step, step

TRUMP_BONUS = 5
TRUMP_PIPS = 2
ANTI_FACET_FAILURES = 3
HIGHEST_GEOMETRY = 13
PASS, FAIL, STALEMATE = "pass", "fail", "stalemate"


class Terms(NamedTuple):
    """All that is known of a test before the roll."""

    difficulty: int
    facet: Facet | None = None
    trump: Facet | None = None
    waive: bool = False
    borderline: str = PASS
    # The character's numbers, where numerology is in use.
    geometry: int | None = None
    nemesis: int | None = None
    # G17: from effects that were waiting.
    bonus: int = 0


class Judged(NamedTuple):
    score: int
    result: str
    steps: list[Step]

    @property
    def successes(self) -> int:
        return sum(each.values["successes"] for each in self.steps)

    @property
    def failures(self) -> int:
        return sum(each.values["failures"] for each in self.steps)


def judge(roll: int, terms: Terms, *, from_dice: bool = True) -> Judged:
    """L1 to L5. Doubles and numerology are read off dice, so a value and an Ordeal's pips have neither."""
    score = roll + TRUMP_BONUS if terms.trump and terms.facet == terms.trump else roll
    score, result, steps = by_score(score + terms.bonus, terms.difficulty, terms.borderline)
    if from_dice:
        steps += [*doubles(roll, result), *numerology(roll, terms.geometry, terms.nemesis)]
    if terms.facet and terms.trump:
        steps += fit(terms.facet, terms.trump, waive=terms.waive)
    return Judged(score, result, steps)


def by_score(score: int, difficulty: int, if_borderline: str) -> Judged:
    """L1 and L2: all that the score alone decides."""
    borderline = score == difficulty
    result = if_borderline if borderline else PASS if score > difficulty else FAIL
    steps = [_gives("borderline", "L1", failures=1)] if borderline and result == PASS else []
    return Judged(score, result, [*steps, *multiples(score, difficulty)])


def _gives(key: str, rule: str, *, successes: int = 0, failures: int = 0, **values: object) -> Step:
    return step(f"levels.{key}", rule, successes=successes, failures=failures, **values)


def multiples(score: int, difficulty: int) -> Iterator[Step]:
    """L2: a success for each multiple past the second, and a failure for each fraction not reached."""
    score = max(score, 1)
    if (times := score // difficulty) > 2:
        yield _gives("multiple", "L2", successes=times - 2, times=times)
    if (fraction := (difficulty - 1) // score) > 1:
        yield _gives("fraction", "L2", failures=fraction - 1, fraction=fraction)


def doubles(roll: int, result: str) -> Iterator[Step]:
    """L3: matching tens and units deepen a pass or a fail."""
    if roll >= 11 and roll % 10 == roll // 10 % 10 and result != STALEMATE:
        yield _gives("doubles", "L3", successes=int(result == PASS), failures=int(result == FAIL), roll=roll)


def collapse(roll: int) -> int:
    """L4: the sum of a roll's digits, summed again while it is above 13."""
    total = sum(map(int, str(abs(roll))))
    return collapse(total) if total > HIGHEST_GEOMETRY else total


def numerology(roll: int, geometry: int | None, nemesis: int | None) -> Iterator[Step]:
    """L4: pass or fail, the roll's digits may add up to one of the character's numbers."""
    number = collapse(roll)
    if number == geometry:
        yield _gives("geometry", "L4", successes=1, number=number)
    if number == nemesis:
        yield _gives("nemesis", "L4", failures=1, number=number)


def fit(facet: Facet, trump: Facet, *, waive: bool = False) -> Iterator[Step]:
    """L5: how well the Facet that was used suits the one that was called for."""
    pair: dict[str, Any] = {"facet": facet.name, "trump": trump.name}
    if facet == trump:
        yield _gives("trump", "L5", successes=1, **pair)
    elif facet.name == trump.anti:
        yield _gives("anti_facet", "L5", failures=ANTI_FACET_FAILURES, **pair)
    else:
        if facet.tao != trump.tao:
            yield _gives("tao", "L5", failures=int(not waive), tao=facet.tao, **pair)
        if facet.is_red != trump.is_red:
            yield _gives("colour", "L5", failures=1, colour="red" if facet.is_red else "black", **pair)


def trumps_among(cards: Sequence[str], trump: Facet | None) -> list[str]:
    return [card for card in cards if trump and suit_of(card) == trump.suit]


def pips(cards: Sequence[str], trump: Facet | None) -> int:
    """L5: in an Ordeal, each card of the trump Facet's suit gains 2."""
    return sum(map(value_of, cards)) + TRUMP_PIPS * len(trumps_among(cards, trump))
