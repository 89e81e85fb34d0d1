"""Which rows of a file the campaign has already. Rows are counted, so true twins are both kept."""

import re
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import chain, takewhile
from typing import Any, NamedTuple

from commands.formats.doubts import Choice
from commands.formats.money.dates import could_be_one_day
from commands.formats.packed import Packed
from commands.formats.plan import Plan
from commands.formats.source import numbered, some
from ledger.folding import fold

# How many earlier rows with the same key are tried as a row's other spelling.
MOST_TRIED = 500
# So many rows in doubt are asked about one by one.
ASKED_SINGLY = 5


class Trace(NamedTuple):
    """What a row is known by. It names everyone by id, so that a rename never makes it new."""

    row: int
    # Whom and what it concerns, such as a holder and an item.
    subject: tuple[str, ...]
    # How much, in strings, numbers and tuples of them.
    amount: Any
    date: str = ""
    purpose: str = ""


class Earlier(NamedTuple):
    entry: int
    file: str
    trace: Trace
    undone: bool


class Match(NamedTuple):
    """A row of the file, and the entry that it came in as."""

    row: int
    entry: int
    undone: bool


def _exactly(row: Trace) -> object:
    return row[1:]


def _words(purpose: str) -> list[str]:
    """An earlier release kept a note's markup in the purpose."""
    return re.findall(r"[^\W_]+", fold(purpose))


def _pairs(matches: Iterable[Match]) -> str:
    return some([f"row {each.row} (entry {each.entry})" for each in matches])


class Comparison:
    """`known` rows are in the campaign, and `changed` ones are there with another amount. Any other is to be added.

    The entries in `to_undo` are those that the user wants replaced or dropped.
    """

    def __init__(
        self, plan: Plan, file: str, rows: Packed[Trace], earlier: Packed[Earlier], *, update: bool = False
    ) -> None:
        self._plan, self._file, self._new = plan, file, rows
        self._left: Packed[Earlier] = Packed()
        self.known: Packed[Match] = Packed()
        self.changed: list[Match] = []
        self.to_undo: list[int] = []
        # Entries that the file no longer has, and that the user wants to stand.
        self._standing: list[int] = []
        if not earlier or self._has_only_grown(earlier):
            return
        self._new, self._left, self.known = rows, Packed(), Packed()
        earlier = _with_purposes(file, rows, earlier)
        drafts, copies = _earlier_saves(file, rows, earlier)
        # An undated "5gp for rations" in another file is no sign that this one is the same payment.
        self._pair_common_start(each for each in earlier if each.trace.date or each.file in drafts)
        self._know(self._pair(_exactly))
        self._know(self._pair(lambda row: (row[1:3], _words(row.purpose)), could_be_one_day))
        if copies:
            dated = (each for each in self._left if each.trace.date)
            self._left = Packed(chain(dated, self._undated(earlier, drafts | copies)))
            if not self._is_a_copy(copies):
                copies = set()
        saves = {file} | drafts | copies
        self._left = Packed(each for each in self._left if each.file in saves)
        # Only a file that still has some of its old rows can be taken for an edited one.
        if self.known or len(self._left) == len(self._new) == 1:
            self._find_edits(update=update)
        else:
            self._find_changes(lambda row: row.date, update=update)

    def _has_only_grown(self, earlier: Packed[Earlier]) -> bool:
        """As most sheets have. All that ever came in is then at its start, and nothing need be searched for."""
        self._pair_common_start(takewhile(lambda each: each.trace.date or each.file == self._file, earlier))
        return len(self.known) == len(earlier)

    def _undated(self, earlier: Iterable[Earlier], files: set[str]) -> Iterator[Earlier]:
        taken = {match.entry for match in self.known}
        return (
            each for each in earlier if not each.trace.date and each.file in files and each.entry not in taken
        )

    def _know(self, matches: Iterable[Match]) -> None:
        for match in matches:
            self.known.append(match)

    def _is_a_copy(self, copies: set[str]) -> bool:
        alike = list(self._pair(_exactly))
        if not alike:
            return False
        cause = f"What is in {numbered([each.row for each in alike])} came in before, from {some(sorted(copies))}."
        choices = [
            Choice("known", "It is the same, and is not added twice."),
            Choice("new", "It is more of the same, and is added."),
        ]
        rows = [each.row for each in alike]
        about = self._file, [each.entry for each in alike]
        is_copy = self._plan.ask("before", cause, choices, rows, about=about) == "known"
        self._know(alike if is_copy else ())
        return is_copy

    def _find_edits(self, *, update: bool) -> None:
        edited = bool(self.known)
        if edited:
            # It was reworded. Its old words are gone from the file, so the file and the campaign still agree.
            self._know(self._pair(lambda row: row.date and row[1:3], could_be_one_day))
        choices = [
            Choice("known", "It was only corrected, and is not added twice."),
            Choice("new", "It is another, and is added."),
        ]
        for key, unlike in (
            (lambda row: (row[1:3], _words(row.purpose)), "another date"),
            (lambda row: (edited or row.date) and (row[1:3], row.date), "other words"),
        ):
            for group in _grouped(self._pair(key)):
                cause = f"This may have come in before, with {unlike}: {_pairs(group)}."
                if self._ask("corrected", cause, choices, group) == "known":
                    self._know(group)
                else:
                    self._standing += (each.entry for each in group if not each.undone)
        self._find_changes(lambda row: row.date or edited, update=update)
        if edited and (gone := [each.entry for each in self._left]):
            entries = numbered(gone, "entry", "entries")
            choices = [
                Choice("keep", "It stays in the campaign."),
                Choice("undo", "It was wrong, and is undone."),
            ]
            cause = f"The file no longer has what came in as {entries}."
            if self._plan.ask("gone", cause, choices, about=sorted(gone)) == "undo":
                self.to_undo += gone
            else:
                self._standing += gone
        if self._standing:
            self._plan.keep_answer("gone", "keep", sorted(self._standing))

    def _find_changes(self, may_match: Callable[[Trace], object], *, update: bool) -> None:
        self._left = Packed(each for each in self._left if not each.undone)
        choices = [
            Choice("keep", "The old amount stands."),
            Choice("update", "The old entry is undone, and the row comes in afresh."),
            Choice("new", "It is another, and is added beside the old."),
        ]
        amounts = {row.row: row.amount for row in self._new} if self._left else {}
        for group in _grouped(
            self._pair(lambda row: may_match(row) and (row.subject, row.date, row.purpose))
        ):
            cause = f"This came in before with another amount: {_pairs(group)}."
            now = [amounts[each.row] for each in group]
            answer = self._ask("changed", cause, choices, group, now, "update" if update else None)
            if answer == "keep":
                self.changed += group
            elif answer == "update":
                self.to_undo += (each.entry for each in group)
            else:
                self._standing += (each.entry for each in group)

    def _ask(
        self,
        topic: str,
        cause: str,
        choices: list[Choice],
        group: list[Match],
        now: object = None,
        given: str | None = None,
    ) -> str:
        rows, about = [each.row for each in group], ([each.entry for each in group], now)
        return self._plan.ask(topic, cause, choices, rows, which=rows[0], about=about, given=given)

    def _pair_common_start(self, earlier: Iterator[Earlier]) -> None:
        """The rows that are still in their places need no search."""
        new = iter(self._new)
        for each in earlier:
            row = next(new, None)
            if row is None or each.undone or _exactly(row) != _exactly(each.trace):
                self._left = Packed(chain([each], earlier))
                new = chain([row], new) if row else new
                break
            self.known.append(Match(row.row, each.entry, undone=False))
        self._new = Packed(new)

    def _pair(
        self, key: Callable[[Trace], object], dates_fit: Callable[[str, str], bool] = lambda old, new: True
    ) -> Packed[Match]:
        """Takes out each new row that has the same key as an earlier one. An empty key matches nothing."""
        found: Packed[Match] = Packed()
        if not (self._new and self._left):
            return found
        unpaired: Packed[Trace] = Packed()
        # A database with no name is a temporary file, so two long sheets are compared in little memory.
        with closing(sqlite3.connect("")) as index:
            index.execute(
                "CREATE TABLE waiting (key, undone, entry, date, PRIMARY KEY (key, undone, entry)) WITHOUT ROWID"
            )
            index.executemany(
                "INSERT INTO waiting VALUES (?, ?, ?, ?)",
                (
                    (repr(key(each.trace)), each.undone, each.entry, each.trace.date)
                    for each in self._left
                    if key(each.trace)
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
        return found


def _grouped(matches: Packed[Match]) -> list[list[Match]]:
    return [[each] for each in matches] if len(matches) <= ASKED_SINGLY else [list(matches)]


def _with_purposes(file: str, rows: Packed[Trace], earlier: Packed[Earlier]) -> Packed[Earlier]:
    """A row that came in before its purpose was read is still the same row, if nothing else has changed."""
    bare = {hash(each.trace[:-1]) for each in earlier if each.file == file and not each.trace.purpose}
    worded = {row[:-1]: row for row in (rows if bare else ()) if row.purpose and hash(row[:-1]) in bare}
    if not worded:
        return earlier
    return Packed(
        each._replace(trace=worded.get(each.trace[:-1], each.trace)) if each.file == file else each
        for each in earlier
    )


def _earlier_saves(file: str, rows: Packed[Trace], earlier: Iterable[Earlier]) -> tuple[set[str], set[str]]:
    """The files that this one is surely a later save of, and those that it may be one of."""
    here = {hash(_exactly(row)) for row in rows}
    had, shared, dated = Counter[str](), Counter[str](), set()
    for each in earlier:
        is_here = hash(_exactly(each.trace)) in here
        had[each.file] += is_here or not each.undone
        shared[each.file] += is_here
        if is_here and each.trace.date:
            dated.add(each.file)
    most = {name for name in had if 2 * shared[name] > had[name]}
    drafts = (most & {file}) | (dated & (most | {file}))
    alike = {
        name
        for name, count in shared.items()
        if count > 1 or 2 * count > len(rows) or (count and name == file)
    }
    return drafts, (most | alike) - drafts
