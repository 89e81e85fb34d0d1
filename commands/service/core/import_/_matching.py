"""Which rows of a sheet the campaign has already. Rows are counted, so true twins are both kept."""

import re
import sqlite3
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import closing
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from commands.formats.money.dates import FURTHEST_YEARS, could_be_one_day, readings
from commands.formats.packed import Packed
from ledger.engine.view import View
from ledger.folding import fold
from ledger.money.importing import ImportRow, imported_before

# How many earlier rows with the same payments and purpose are tried as a row's other spelling.
MOST_TRIED = 500


class Earlier(NamedTuple):
    entry: int
    row: ImportRow
    undone: bool


class Match(NamedTuple):
    """A row of the sheet, and the entry that it came in as."""

    row: int
    entry: int
    undone: bool


def _exactly(row: ImportRow) -> object:
    return row.payments, row.date, row.purpose


def _words(purpose: str) -> list[str]:
    """An earlier release kept a note's markup in the purpose."""
    return re.findall(r"[^\W_]+", fold(purpose))


def _mends(old: str, new: str) -> bool:
    """Whether `new` is a date, where `old` was missing or mistyped."""
    years = [[day.year for day in readings(text).values()] for text in (old, new)]
    return bool(years[1]) and all(abs(year - years[1][0]) > FURTHEST_YEARS for year in years[0])


class Comparison:
    """`known` rows came in as they are, and `changed` ones with another amount. `missing` are entries that the sheet lacks."""

    def __init__(self, view: View, rows: Packed[ImportRow], holders: Collection[str]) -> None:
        self._new = rows
        earlier = Packed(
            Earlier(entry, row, view.undone_by(entry) is not None)
            for entry, row in imported_before(view, holders)
        )
        drafts = cache(partial(_earlier_drafts, rows, earlier))
        self._left: Packed[Earlier] = Packed()
        self.known: Packed[Match] = Packed()
        self.changed: Packed[Match] = Packed()
        if earlier:
            # An undated "5gp for rations" in another file is no sign that this one is the same payment.
            self._pair_common_start(each for each in earlier if each.row.date or each.row.file in drafts())
        self._pair(self.known, _exactly)
        self._pair(self.known, lambda row: (row.payments, _words(row.purpose)), could_be_one_day)
        self._left = Packed(each for each in self._left if each.row.file in drafts())
        # Only a file that still has some of its old rows can be taken for an edited one.
        edited = bool(self.known)
        if edited:
            self._pair(self.known, lambda row: row.date and row.payments, could_be_one_day)
            self._pair(self.known, lambda row: row.purpose and (row.payments, row.purpose), _mends)
        self._left = Packed(each for each in self._left if not each.undone)
        self._pair(
            self.changed, lambda row: (row.date or edited) and (sorted(row.holders), row.date, row.purpose)
        )
        self.missing = [each.entry for each in self._left] if edited else []

    def _pair_common_start(self, earlier: Iterator[Earlier]) -> None:
        """Most sheets only grow, and the rows that are still in their places need no search."""
        new = iter(self._new)
        for each in earlier:
            row = next(new, None)
            if row is None or each.undone or _exactly(row) != _exactly(each.row):
                self._left = Packed(chain([each], earlier))
                new = chain([row], new) if row else new
                break
            self.known.append(Match(row.row, each.entry, undone=False))
        self._new = Packed(new)

    def _pair(
        self,
        found: Packed[Match],
        key: Callable[[ImportRow], object],
        dates_fit: Callable[[str, str], bool] = lambda old, new: True,
    ) -> None:
        """Takes out each new row that has the same key as an earlier one. An empty key matches nothing."""
        if not (self._new and self._left):
            return
        unpaired: Packed[ImportRow] = Packed()
        # A database with no name is a temporary file, so two long sheets are compared in little memory.
        with closing(sqlite3.connect("")) as index:
            index.execute(
                "CREATE TABLE waiting (key, undone, entry, date, PRIMARY KEY (key, undone, entry)) WITHOUT ROWID"
            )
            index.executemany(
                "INSERT INTO waiting VALUES (?, ?, ?, ?)",
                (
                    (repr(key(each.row)), each.undone, each.entry, each.row.date)
                    for each in self._left
                    if key(each.row)
                ),
            )
            for row in self._new:
                tried = index.execute(
                    "SELECT * FROM waiting WHERE key = ? ORDER BY undone, entry LIMIT ?",
                    (repr(key(row)), MOST_TRIED),
                )
                for same, undone, entry, date in tried:
                    if dates_fit(date, row.date):
                        index.execute(
                            "DELETE FROM waiting WHERE (key, undone, entry) = (?, ?, ?)",
                            (same, undone, entry),
                        )
                        found.append(Match(row.row, entry, bool(undone)))
                        break
                else:
                    unpaired.append(row)
        taken = {match.entry for match in found}
        self._new, self._left = unpaired, Packed(each for each in self._left if each.entry not in taken)


def _earlier_drafts(rows: Iterable[ImportRow], earlier: Iterable[Earlier]) -> set[str]:
    """The files that this one is a later save of: any of its name, or most of whose rows it has."""
    here = {hash(_exactly(row)) for row in rows}
    lead: Counter[str] = Counter()
    for each in earlier:
        lead[each.row.file] += 1 if hash(_exactly(each.row)) in here else -1
    return {next(iter(rows)).file, *(file for file, count in lead.items() if count > 0)}
