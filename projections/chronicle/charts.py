"""A purse over time, as points to draw."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from ledger.journal.encoding import Json
from projections.reports.money import postings
from projections.reports.scope import Scope

MOST_POINTS = 300
MOST_GRID_LINES = 4

Point = tuple[Any, int]


def thinned(points: Sequence[Point]) -> list[Point]:
    """Few enough to draw. Each stretch keeps its lowest, highest and last, so that no peak is lost."""
    if len(points) <= MOST_POINTS:
        return list(points)
    size, kept = -(-len(points) * 3 // MOST_POINTS), {0}
    for start in range(0, len(points), size):
        stretch = range(start, min(start + size, len(points)))
        kept |= {extreme(stretch, key=lambda at: points[at][1]) for extreme in (min, max)} | {stretch[-1]}
    return [points[at] for at in sorted(kept)]


def grid(low: int, high: int, coin: int) -> range:
    """Round amounts, in the main coin if there is enough of it, that reach from `low` to `high`."""
    unit = coin if high - low >= coin else 1
    steps = (unit * first * 10**power for power in count() for first in (1, 2, 5))
    step = next(step for step in steps if step * MOST_GRID_LINES >= high - low)
    return range(low // step * step, max(high, low + 1) + step, step)


def purse_chart(scope: Scope, holder: str) -> Json | None:
    points = thinned(list(postings(scope, holder)))
    if not points:
        return None
    coins, balances = scope.coins, [0, *(balance for _, balance in points)]
    lines = grid(min(balances), max(balances), coins.values[coins.shown[0]])
    return {
        "grid": [[amount, coins.format(amount)] for amount in lines],
        "points": [[row["entry"], balance, coins.format(balance)] for row, balance in points],
    }
