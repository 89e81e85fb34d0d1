"""One look over a sheet's rows of money: the words beside them, the headings over them, and their signs."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from commands.formats.grid import Line, words_in
from commands.formats.layout import UNUSED, Column
from commands.formats.money.columns import AMOUNT, MONEY, WAYS, Known, MoneyLayout
from commands.formats.money.rows import Kind, kind_of
from commands.formats.plan import PRIVATE
from commands.formats.privacy import is_mark, row_marks, without_tag
from commands.formats.source import MOST_NAMED, Source

# A column with more different cells than this is free text.
MOST_WORDS = 1000
_NOT_ZERO = re.compile(r"[^\D0０]")
_MINUS = re.compile(r"^\W*[-−–－(]\W*\d|\d-$")
_FILLERS = ("money", "gold", "cash", "party", "our", "session", "paid", "-")


def amounts_in(money: Sequence[Column], line: Line) -> list[str]:
    """As they are written, and without zeros."""
    return [cell for each in money if _NOT_ZERO.search(cell := line.cell(each.at))]


def has_minus(amounts: list[str]) -> bool:
    return any(map(_MINUS.search, amounts))


def way_of_heading(heading: str) -> str | None:
    """It must say nothing else, since "Lost Mine" is a place."""
    words = [word for word in words_in(heading) if word not in _FILLERS and not word.isdecimal()]
    return WAYS.get(words[0]) if len(words) == 1 else None


class Words:
    """A column's cells. `unsigned` counts each where the amount has no sign, and `minus` where it has a minus."""

    def __init__(self) -> None:
        self.unsigned, self.minus = Counter[str](), Counter[str]()
        # The first few rows of each.
        self.rows: dict[str, list[int]] = defaultdict(list)

    def add(self, word: str, row: int, sign: str) -> None:
        if len(rows := self.rows[word]) < MOST_NAMED:
            rows.append(row)
        self.unsigned[word] += not sign
        self.minus[word] += sign == "-"


class Survey:
    def __init__(
        self, source: Source, known: Known, layout: MoneyLayout, titles: Sequence[Line], lines: Iterable[Line]
    ) -> None:
        self._source, self._known, self._money = source, known, layout.having(*MONEY)
        beside = layout.having(UNUSED, "for", "notes", "direction", "account", "from", "to", PRIVATE)
        self._set_apart, self._layout, self._lines = layout.set_apart, layout, lines
        self.words = {each.at: Words() for each in beside}
        # Of the headings over each row, outermost first.
        self.sections: dict[tuple[str, ...], Words] = defaultdict(Words)
        # How many rows have "-", "+" or no sign. Each column counts those with a minus, less those without.
        self.signs, self.leaning = Counter[str](), Counter[int]()
        self.titles = tuple(line.first for line in titles if line.width == 1)
        self._starts, self._headings = [0], [self.titles]
        # Both "Spent" and "Earned" say which way, so their signs tell nothing of an "Amount" beside them.
        signed, filling = layout.having(AMOUNT) or self._money, list(self.words.items())
        for start in list(source.tabs)[1:]:
            # No heading reaches into the next sheet.
            self._starts.append(start)
            self._headings.append(())
        marking = [each.at for each in layout.having(PRIVATE)]
        for line in lines:
            if marking and self.kind_of(line) is Kind.BALANCE:
                # An opening balance may be the only private row.
                for at in marking:
                    self.words[at].add(line.cell(at), line.number, "+")
            amounts = amounts_in(self._money, line)
            if not amounts:
                self._head(line)
            elif self.kind_of(line) not in (Kind.TOTAL, Kind.BALANCE):
                for each in self._money:
                    if _NOT_ZERO.search(cell := line.cell(each.at)):
                        self.leaning[each.at] += 1 if _MINUS.search(cell) else -1
                amounts = amounts if signed == self._money else amounts_in(signed, line)
                sign = "-" if has_minus(amounts) else "+" if not amounts or "+" in amounts[0][:2] else ""
                self.signs[sign] += 1
                self.sections[self.over(line)].add("", line.number, sign)
                for at, words in filling:
                    words.add(line.cell(at), line.number, sign)
                    if len(words.rows) > MOST_WORDS:
                        filling = [each for each in filling if each[0] != at]

    def _head(self, line: Line) -> None:
        """A row with one cell, or one that names a way, is a heading. A holder's stays over those that follow."""
        if self._source.over or kind_of([line.first]) is not Kind.PAYMENT:
            return
        if line.width == 1 or way_of_heading(line.first):
            text = line.first
            at = bisect(self._starts, line.number)
            holders = [each for each in self._headings[at - 1] if self._known.holder(each)]
            self._starts.insert(at, line.number)
            self._headings.insert(at, (text,) if self._known.holder(text) else (*holders[-1:], text))

    def may_be_private(self, line: Line) -> bool:
        """For a question that comes before it is settled which rows are secret."""
        source = self._source
        return (
            source.is_sheet_hidden
            or line.number in source.plan.private
            or line.number in source.hidden_rows
            or any(map(is_mark, (source.stem, source.sheet_read, *self.over(line))))
            or any(is_mark(cell) or without_tag(cell) != cell.strip() for cell in line.cells)
            or any(
                line.cell(each.at) in (row_marks(each.name, self.words[each.at].rows, told=True) or ())
                for each in self._layout.having(PRIVATE)
                if each.at in self.words
            )
        )

    def quoting(self, column: Column, cell: str, word: str) -> tuple[str, str]:
        """What a question calls a cell's word, and what it is known by. Neither shows what only private rows say."""
        first = 0
        for line in self._lines:
            if line.cell(column.at) == cell:
                if not (cell and self.may_be_private(line)):
                    return f'"{word}"' if word else "empty", word or "empty"
                first = first or line.number
        return f'"{word}"' if self._source.plan.gm else "(secret)", f"row {first}"

    def kind_of(self, line: Line) -> Kind:
        apart = self._set_apart
        return kind_of(
            [cell for at, cell in enumerate(line.cells) if at not in apart] if apart else line.cells
        )

    def over(self, line: Line) -> tuple[str, ...]:
        over = self._source.over.get(line.number) or self._headings[bisect(self._starts, line.number) - 1]
        return (self._source.tab_of(line.number), *over) if self._source.tabs else over
