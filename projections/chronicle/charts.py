"""A purse from day to day, as points to draw."""

from itertools import count

from ledger.journal.encoding import Json
from projections.money.evenings import Evenings
from projections.reports.scope import Scope

MOST_GRID_LINES = 4


def grid(low: int, high: int, coin: int) -> range:
    """Round amounts, in the main coin if there is enough of it, that reach from `low` to `high`."""
    unit = coin if high - low >= coin else 1
    steps = (unit * first * 10**power for power in count() for first in (1, 2, 5))
    step = next(step for step in steps if step * MOST_GRID_LINES >= high - low)
    return range(low // step * step, max(high, low + 1) + step, step)


class Charts:
    """Each shows what a purse held at the end of each day, as `--at day:N` has it."""

    def __init__(self, scope: Scope) -> None:
        self.scope, self.evenings = scope, Evenings(scope)

    def of(self, holder: str) -> Json | None:
        """A point for each day on which money moved: the day, the balance, that in coins, and the last payment."""
        if not (closing := self.evenings.closing.get(holder)):
            return None
        coins, balances = self.scope.coins, [0, *(balance for _, balance in closing.values())]
        lines = grid(min(balances), max(balances), coins.values[coins.shown[0]])
        points = [[day, balance, coins.format(balance), entry] for day, (entry, balance) in closing.items()]
        if (first := self.evenings.days[0]) < min(closing):
            points.insert(0, [first, 0, coins.format(0), None])
        return {"grid": [[amount, coins.format(amount)] for amount in lines], "points": points}
