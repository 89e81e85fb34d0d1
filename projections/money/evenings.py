"""Every purse at the end of every day, as `--at day:N` has it, in one pass."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator

from ledger.money.purse import BOTTOMLESS, balance_of
from ledger.world.calendar import today
from ledger.world.names import creation_order, kind_of
from projections.history.log import Filter
from projections.money.postings import Postings
from projections.past.ends import at_the_end_of
from projections.past.hindsight import hindsight_of
from projections.past.places import AMEND
from projections.reports.scope import Scope

# Each entry that a later one corrects, or that is late itself, and the last entry that bears on it.
CORRECTED = f"""SELECT entry, entry FROM entries INDEXED BY entries_late WHERE position != entry
    UNION ALL SELECT entry, undone_by FROM entries INDEXED BY entries_undone WHERE undone_by IS NOT NULL
    UNION ALL SELECT corrects, entry FROM entries WHERE action = '{AMEND}'"""


class Evenings:
    """`closing` has, by holder and by each day on which their money moved, the last entry to move it and the balance.

    Payments are simply added up where they belong. Only a day on which a correction may not count is worked out in full.
    """

    def __init__(self, scope: Scope) -> None:
        self.scope, self.today = scope, today(scope.view)
        sql = (
            f"SELECT day, max(entry) FROM entries WHERE {scope.so_far} AND day <= ? GROUP BY day ORDER BY day"
        )
        # Each day, and the entry that ends it. An undo can take the calendar back to an earlier day.
        self.days: list[int] = []
        self._ends: list[int] = []
        for day, entry in scope.model.query(sql, self.today):
            if not self._ends or entry > self._ends[-1]:
                self.days.append(day)
                self._ends.append(entry)
        self.closing: dict[str, dict[int, tuple[int | None, int]]] = defaultdict(dict)
        self._add_up()

    def _day_of(self, entry: int, day: int | None = None) -> int:
        """When it took effect: on the day where it belongs, if that is earlier than the one that ends after it."""
        at = bisect_left(self._ends, entry)
        recorded = self.days[at] if at < len(self.days) else self.today
        return max(min(day or recorded, recorded), self.days[0])

    def _moves(self) -> Iterator[tuple[int, int, str, int]]:
        postings = Postings(self.scope)
        sql = f"""SELECT entry, coalesce(fell, iif(position != entry, on_day, NULL)), holder, amount
            FROM postings JOIN entries USING (entry) WHERE {postings.live}"""
        for entry, day, holder, amount in self.scope.model.query(sql):
            yield self._day_of(entry, day), entry, holder, amount
        for number, move in postings.moved:
            day = self._day_of(move.place.entry, move.place.day if move.place.is_late else None)
            yield from ((day, number, move.giver, -move.amount), (day, number, move.taker, move.amount))

    def _add_up(self) -> None:
        moved: dict[int, Counter[str]] = defaultdict(Counter)
        last: dict[tuple[int, str], int] = {}
        for day, entry, holder, amount in self._moves():
            moved[day][holder] += amount
            last[day, holder] = max(entry, last.get((day, holder), 0))
        in_doubt, totals, short = self._days_in_doubt(), Counter[str](), set[str]()
        # By holder, how far the day's balance is from the total.
        apart: dict[str, int] = {}
        is_any_left_out = False
        for day in sorted({*moved, *in_doubt, *self.days}):
            totals.update(moved[day])
            short = {it for it in (*short, *moved[day]) if totals[it] < 0 and kind_of(it) not in BOTTOMLESS}
            before = apart
            if short or is_any_left_out or day in in_doubt:
                apart, is_any_left_out = self._worked_out(day, totals)
            for holder in {*moved[day], *(it for it in (*before, *apart) if before.get(it) != apart.get(it))}:
                self.closing[holder][day] = last.get((day, holder)), totals[holder] + apart.get(holder, 0)

    def _worked_out(self, day: int, totals: Counter[str]) -> tuple[dict[str, int], bool]:
        scope = self.scope
        then = at_the_end_of(Filter(day=str(day)), scope.view, scope.model, gm=scope.gm)
        hindsight = hindsight_of(then)
        if not (hindsight and hindsight.uncounted):
            return {}, False
        moves = (move for number in hindsight.uncounted for move in hindsight.record.moves(number))
        holders = {who for move in moves if not move.what for who in (move.giver, move.taker)}
        return {it: by for it in holders if (by := balance_of(then, it) - totals[it])}, bool(holders)

    def _days_in_doubt(self) -> set[int]:
        """Those on which a correction that moves money may be left out for a thing, a counter or a secret."""
        query, days = self.scope.model.query, set[int]()
        secret = {number for (number,) in query("SELECT entry FROM entries WHERE action = 'prep.keep'")}
        sql = f"""WITH corrected(entry, latest) AS ({CORRECTED})
            SELECT entry, position, on_day, refs, latest FROM corrected JOIN entries USING (entry)"""
        for entry, position, day, refs, latest in query(sql):
            needs = [
                ref
                for ref in refs.split()
                if kind_of(ref) in ("item", "counter", "clock") or creation_order(ref)[0] in secret
            ]
            paid = "SELECT 1 FROM postings WHERE holder = ? AND entry = ?"
            if needs and any(query(paid, ref, entry) for ref in refs.split()):
                sql = """SELECT on_day, day FROM mentions CROSS JOIN entries USING (entry)
                    WHERE ref = ? AND entry > ? AND (entry <= ? OR position != entry)"""
                days.update([day], *(row for ref in needs for row in query(sql, ref, position, latest)))
        return {day for day in days if self.days[0] <= day <= self.today}
