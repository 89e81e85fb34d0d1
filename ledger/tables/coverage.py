"""How well a table's rows fit its dice."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ledger.chance.notation import (
    KEEP_OR_DROP,
    OPERATIONS,
    REROLL_ONCE,
    Dice,
    Expression,
    Pool,
    faces_of,
    parse,
)
from ledger.tables.rows import Row, key_for, span
from ledger.tables.table import Table

MOST_TOTALS = 100_000
_DIGITS = re.compile("1?d([3468]{2,3})")


class Flaws(NamedTuple):
    """Each is a list of keys."""

    gaps: list[str]
    overlaps: list[str]
    unreachable: list[str]


def ends_of(rows: Iterable[Row]) -> tuple[int, int] | None:
    """The lowest and the highest number that the rows cover."""
    spans = _spans(rows)
    return (spans[0][0], max(numbers[-1] for numbers in spans)) if spans else None


def dice_for(rows: Iterable[Row]) -> str | None:
    """The dice that such rows are usually rolled with: 1 to 20 is d20, 3 to 18 is 3d6, and 11 to 66 is d66."""
    if not (ends := ends_of(rows)):
        return None
    low, high = ends
    if low == int("1" * len(str(high))) and _DIGITS.fullmatch(f"d{high}"):
        return f"d{high}"
    if 1 < low <= 4 and high in (low * sides for sides in (4, 6, 8, 10, 12, 20)):
        return f"{low}d{high // low}"
    return f"d{high}" if low > 0 else f"d{high - low + 1}{low - 1}"


def _as_digits(dice: str) -> str:
    if not (digits := _DIGITS.fullmatch(dice.lower())):
        return dice
    places = ("*100", "*10", "")[-len(digits[1]) :]
    return "+".join(f"d{sides}{place}" for sides, place in zip(digits[1], places, strict=True))


def as_rolled(dice: str, rows: Iterable[Row]) -> str:
    """A d66 is two dice read as tens and units, unless the rows start below 11. So too a d88, d46 or d666."""
    low, _ = ends_of(rows) or (0, 0)
    return _as_digits(dice) if low >= 11 else dice


def totals_for(dice: str, rows: int) -> list[int] | None:
    """What the dice can come to, in order, if that is one total for each of so many rows."""
    readings = (_totals(parse(each)) for each in (dice, _as_digits(dice)))
    return next((sorted(totals) for totals in readings if totals and len(totals) == rows), None)


def _totals(expression: Expression) -> set[int] | None:
    """Whatever it can come to, or None if that is endless, or too much to work out."""
    if isinstance(expression, int):
        return {expression}
    if isinstance(expression, Pool):
        return None
    if isinstance(expression, Dice):
        kept = expression.number
        for name, count, _ in expression.modifiers:
            if name in KEEP_OR_DROP:
                kept = min(kept, count) if name.startswith("k") else max(kept - count, 0)
            elif name != REROLL_ONCE:
                return None
        faces = faces_of(expression.die)
        totals = range(kept * faces[0], kept * faces[-1] + 1)
        return set(totals) if len(totals) <= MOST_TOTALS else None
    left, right = _totals(expression.left), _totals(expression.right)
    if left is None or right is None or len(left) * len(right) > MOST_TOTALS:
        return None
    return {OPERATIONS[expression.sign](a, b) for a in left for b in right}


def extremes_of(dice: str) -> tuple[int, int] | None:
    """The lowest and the highest total of the dice, if they are known."""
    totals = _totals(parse(dice))
    return (min(totals), max(totals)) if totals else None


def _spans(rows: Iterable[Row]) -> list[range]:
    return sorted((numbers for row in rows if (numbers := span(row["key"]))), key=lambda each: each.start)


def _joined(spans: Iterable[range]) -> list[range]:
    """Sorted ranges, with those that meet made one."""
    joined: list[range] = []
    for each in spans:
        if joined and each.start <= joined[-1].stop:
            joined[-1] = range(joined[-1].start, max(joined[-1].stop, each.stop))
        else:
            joined.append(each)
    return joined


def _overlaps(spans: Sequence[range]) -> list[range]:
    found, reached = [], spans[0].start if spans else 0
    for each in spans:
        if each.start < reached:
            found.append(range(each.start, min(each.stop, reached)))
        reached = max(reached, each.stop)
    return _joined(found)


def flaws_of(table: Table) -> Flaws:
    """A house default's rows fill gaps, and are replaced rather than overlapped."""
    own, covered = _spans(table.own), _joined(_spans([*table.own, *table.house]))
    repeats = Counter(row["key"] for row in table.own if not span(row["key"]))
    overlaps = [*map(key_for, _overlaps(own)), *(key for key, count in repeats.items() if count > 1)]
    totals = _totals(parse(table.dice)) if table.dice else None
    if totals is None:
        gaps = [range(a.stop, b.start) for a, b in pairwise(covered)]
        return Flaws([*map(key_for, gaps)], overlaps, [])
    ordered = sorted(totals)

    def among(numbers: range) -> list[int]:
        return ordered[bisect_left(ordered, numbers.start) : bisect_left(ordered, numbers.stop)]

    missed = totals.difference(*map(among, covered))
    gaps = _joined(range(total, total + 1) for total in sorted(missed))
    return Flaws([*map(key_for, gaps)], overlaps, [key_for(each) for each in own if not among(each)])
