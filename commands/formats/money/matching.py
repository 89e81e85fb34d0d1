"""Which rows of a sheet the campaign has already. Rows are counted, so true twins are both kept."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from commands.formats.money.dates import FURTHEST_YEARS, could_be_one_day, readings
from ledger.engine.view import View
from ledger.money.importing import ImportRow, imported_before
from ledger.world.names import WORLD, fold

# How many earlier rows with the same payments and purpose are tried as a row's other spelling.
MOST_TRIED = 500


class Earlier(NamedTuple):
    entry: int
    row: ImportRow
    undone: bool


Pair = tuple[ImportRow, Earlier]


def holders_in(rows: Iterable[ImportRow]) -> set[str]:
    return {side for row in rows for leg in row.payments for side in leg[:2]} - {WORLD}


def _exactly(row: ImportRow) -> Hashable:
    return row.payments, row.date, row.purpose


def _mends(old: str, new: str) -> bool:
    """Whether `new` is a date, where `old` was missing or mistyped."""
    years = [[day.year for day in readings(text).values()] for text in (old, new)]
    return bool(years[1]) and all(abs(year - years[1][0]) > FURTHEST_YEARS for year in years[0])


class Comparison:
    def __init__(self, view: View, rows: Sequence[ImportRow]) -> None:
        self.rows, self.new = rows, list(rows)
        earlier = [
            Earlier(entry, row, view.undone_by(entry) is not None)
            for entry, row in imported_before(view, holders_in(rows))
        ]
        drafts = _earlier_drafts(rows, earlier)
        # An undated "5gp for rations" in another file is no sign that this one is the same payment.
        self._left = sorted(
            (each for each in earlier if each.row.date or each.row.file in drafts),
            key=lambda each: each.undone,
        )
        self.known = self._pair(_exactly)
        self.known += self._pair(lambda row: (row.payments, fold(row.purpose)), could_be_one_day)
        self._left = [each for each in self._left if each.row.file in drafts]
        # Only a file that still has some of its old rows can be taken for an edited one.
        edited = bool(self.known)
        self.known += self._pair(lambda row: row.payments if row.date and edited else None, could_be_one_day)
        self.known += self._pair(
            lambda row: (row.payments, row.purpose) if row.purpose and edited else None, _mends
        )
        self._left = [each for each in self._left if not each.undone]
        self.changed = self._pair(
            lambda row: (frozenset(holders_in([row])), row.date, row.purpose) if row.date or edited else None
        )
        self.missing = [each.entry for each in self._left] if edited else []

    def in_order(self, rows: Iterable[ImportRow]) -> list[ImportRow]:
        wanted = set(rows)
        return [row for row in self.rows if row in wanted]

    def _pair(
        self, key: Callable[[ImportRow], Hashable], dates_fit: Callable[[str, str], bool] | None = None
    ) -> list[Pair]:
        """Take out each new row that has the same key as an earlier one. A key of None matches nothing."""
        if not (self.new and self._left):
            return []
        waiting: dict[Hashable, deque[Earlier]] = defaultdict(deque)
        for each in self._left:
            waiting[key(each.row)].append(each)
        waiting.pop(None, None)
        pairs, unpaired = [], []
        for row in self.new:
            queue = waiting.get(key(row), deque())
            tried = islice(queue, MOST_TRIED)
            if match := next(
                (each for each in tried if not dates_fit or dates_fit(each.row.date, row.date)), None
            ):
                queue.remove(match)
                pairs.append((row, match))
            else:
                unpaired.append(row)
        taken = {match.entry for _, match in pairs}
        self.new, self._left = unpaired, [each for each in self._left if each.entry not in taken]
        return pairs


def _earlier_drafts(rows: Sequence[ImportRow], earlier: Sequence[Earlier]) -> set[str]:
    """The files that this one is a later save of: any of its name, or most of whose rows it has."""
    here = set(map(_exactly, rows)) if earlier else set()
    sizes = Counter(each.row.file for each in earlier)
    shared = Counter(each.row.file for each in earlier if _exactly(each.row) in here)
    return {rows[0].file} | {file for file, count in shared.items() if 2 * count > sizes[file]}
