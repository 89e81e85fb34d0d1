"""A purse from day to day, as points to draw."""

from bisect import bisect_left
from itertools import count

from ledger.journal.encoding import Json
from ledger.world.calendar import today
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
        self.scope = scope
        sql = (
            f"SELECT day, max(entry) FROM entries WHERE {scope.so_far} AND day <= ? GROUP BY day ORDER BY day"
        )
        # Each day, and the entry that ends it. An undo can take the calendar back to an earlier day.
        self.days: list[int] = []
        self.ends: list[int] = []
        for day, entry in scope.model.query(sql, today(scope.view)):
            if not self.ends or entry > self.ends[-1]:
                self.days.append(day)
                self.ends.append(entry)

    def _day_of(self, entry: int, fell: int | None) -> int:
        at = bisect_left(self.ends, entry)
        # The entry after a day's last is the wait that led on from it. Any other wait was undone.
        if fell and at and entry == self.ends[at - 1] + 1:
            return max(fell, self.days[at - 1] + 1)
        return self.days[at]

    def of(self, holder: str) -> Json | None:
        """A point for each day on which money moved: the day, the balance, that in coins, and the last payment."""
        sql = f"""SELECT entry, fell, balance FROM postings WHERE holder = ? AND {self.scope.lines_so_far}
            ORDER BY entry, line"""
        closing = {
            self._day_of(entry, fell): (entry, balance)
            for entry, fell, balance in self.scope.model.query(sql, holder)
        }
        if not closing:
            return None
        coins, balances = self.scope.coins, [0, *(balance for _, balance in closing.values())]
        lines = grid(min(balances), max(balances), coins.values[coins.shown[0]])
        points = [[day, balance, coins.format(balance), entry] for day, (entry, balance) in closing.items()]
        if self.days[0] not in closing:
            points.insert(0, [self.days[0], 0, coins.format(0), None])
        return {"grid": [[amount, coins.format(amount)] for amount in lines], "points": points}
