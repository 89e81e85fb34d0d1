"""How well a table's rows fit its dice."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import add, mul, sub
from typing import NamedTuple

from ledger.chance.notation import EXPLODE, Dice, Expression, faces_of, parse
from ledger.tables.rows import Row, key_for, span
from ledger.tables.table import Table

MOST_TOTALS = 100_000
OPERATIONS = {"+": add, "-": sub, "*": mul}


class Flaws(NamedTuple):
    """Each is a list of keys."""

    gaps: list[str]
    overlaps: list[str]
    unreachable: list[str]


def dice_for(rows: Iterable[Row]) -> str | None:
    """The dice that such rows are usually rolled with: 1 to 20 is d20, and 3 to 18 is 3d6."""
    spans = [numbers for row in rows if (numbers := span(row["key"]))]
    if not spans:
        return None
    low, high = min(numbers[0] for numbers in spans), max(numbers[-1] for numbers in spans)
    if (low, high) == (11, 66):
        return "d66"
    if 1 < low <= 4 and high in (low * sides for sides in (4, 6, 8, 10, 12, 20)):
        return f"{low}d{high // low}"
    return f"d{high}" if low > 0 else f"d{high - low + 1}{low - 1}"


def as_rolled(dice: str, rows: Iterable[Row]) -> str:
    """A d66 is two dice read as tens and units, unless the rows start below 11."""
    low = min((numbers[0] for row in rows if (numbers := span(row["key"]))), default=0)
    return "d6*10+d6" if dice.lower() in ("d66", "1d66") and low >= 11 else dice


def _totals(expression: Expression) -> set[int] | None:
    """Whatever it can come to, or None if that is endless or too much to list."""
    if isinstance(expression, int):
        return {expression}
    if isinstance(expression, Dice):
        kept = expression.number
        for name, count in expression.modifiers:
            if name == EXPLODE:
                return None
            kept = min(kept, count) if name.startswith("k") else max(kept - count, 0)
        faces = faces_of(expression.die)
        totals = range(kept * faces[0], kept * faces[-1] + 1)
        return set(totals) if len(totals) <= MOST_TOTALS else None
    left, right = _totals(expression.left), _totals(expression.right)
    if left is None or right is None or len(left) * len(right) > MOST_TOTALS:
        return None
    return {OPERATIONS[expression.sign](a, b) for a in left for b in right}


def extremes_of(dice: str) -> tuple[int, int] | None:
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
