"""A sheet's header, what each of its columns is for, and the rows under it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from commands.formats.grid import ROWS_TO_JUDGE_BY, Line, label, tidy, words_in
from commands.formats.source import Source, some
from ledger.errors import BadInput

NAME, UNUSED = "name", "unused"
TOTALS = ("total", "totals", "subtotal", "grand total", "sum")
_TOTAL = r"total (value|worth|gold|loot|cards|xp|weight|wealth)|(party|session|running) total"
BULLET = re.compile(r"^\s*([-*•]|\d+[.)]) +")
# For each role, patterns for the heading of its column, the likeliest first.
Headings = Mapping[str, Sequence[str]]
T = TypeVar("T")
L = TypeVar("L", bound="Layout")


class Column(NamedTuple):
    at: int
    name: str
    role: str = UNUSED
    # The coin that its header names. It may be one that the campaign lacks.
    coin: str | None = None

    def says(self, *words: str) -> bool:
        """Whether its header has any of the words."""
        return any(word in words for word in words_in(self.name))


class Layout:
    """What a row makes of each column, if it is the header. `at` has the last column of each role."""

    def __init__(self, header: Line, name: str = NAME) -> None:
        """`name` is the role of the column that every row needs."""
        self.header, self.name = header, name
        self.columns = [
            Column(at, tidy(cell).strip(":*") or cell) for at, cell in enumerate(header.cells) if cell
        ]
        self.at: dict[str, int] = {}

    def tell(self, told: Mapping[str, str]) -> "Layout":
        """Gives the roles that the user gave, by the columns' labels."""
        for column in self.having(UNUSED):
            if role := told.get(label(column.name)):
                self.give(column, role)
        return self

    def match(self, headings: Headings, read: Callable[[str], str] = label) -> "Layout":
        """Gives each role that is still open to the unused column that fits it best, or else first."""
        written = {each: read(each.name) for each in self.having(UNUSED)}
        for role, patterns in headings.items():
            ranked = re.compile("|".join(f"({pattern})" for pattern in patterns))
            fits = {each: ranked.fullmatch(heading) for each, heading in written.items()}
            ranks = [(found.lastindex, each) for each, found in fits.items() if found]
            if ranks and role not in self.at:
                _, best = min(ranks)
                self.give(best, role)
                del written[best]
        return self

    def give(self, column: Column, role: str, coin: str | None = None) -> None:
        """In place of the role that it had."""
        given = column._replace(role=role, coin=coin or column.coin)
        self.columns = sorted({*self.columns} - {column} | {given})
        self.at = {each.role: each.at for each in self.columns if each.role != UNUSED}

    def having(self, *roles: str) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def names(self, *roles: str) -> list[str]:
        return [column.name for column in self.having(*roles)]

    def cell(self, line: Line, role: str) -> str:
        return line.cell(self.at.get(role))

    def is_total(self, line: Line, *, is_last: bool) -> bool:
        """Someone may be called Sum, and a card Average."""
        words = (
            (*TOTALS, "average")
            if is_last and self.name != "card"
            else [each for each in TOTALS if each != "sum"]
        )
        return any(
            label(cell.partition(":")[0]) in words or re.fullmatch(_TOTAL, label(cell))
            for cell in (line.first, self.cell(line, self.name))
        )

    def require(self, source: Source, names: Iterable[str]) -> None:
        """The columns that the user spoke of must be there."""
        for name in names:
            if label(name) not in map(label, self.header.cells):
                raise BadInput(f'{source.name} has no column "{name}".', str(self))

    def __str__(self) -> str:
        return f"Row {self.header.number} has {some([repr(cell) for cell in self.header.cells if cell])}."

    @property
    def is_header(self) -> bool:
        return len(self.at) > 1 and not any(cell[:1].isdigit() for cell in self.header.cells)

    @property
    def score(self) -> int:
        """How much the row is like a header."""
        return len(self.at) + (self.name in self.at) if self.name in self.at or self.is_header else 0


def best_layout(lines: Sequence[Line], layout_of: Callable[[Line], L]) -> L:
    """The header may be under a title block. It is the first of the best rows near the top."""
    return max(map(layout_of, lines[:ROWS_TO_JUDGE_BY]), key=lambda layout: layout.score)


def rows_under(source: Source, header: Line, lines: Iterable[Line]) -> Iterator[Line]:
    """Without any repeat of the header, or row of dashes."""
    for line in lines:
        if line.number > header.number and line.cells != header.cells and line.joined().strip("-–—"):
            if source.separator and any(line.cells[len(header.cells) :]):
                raise source.fault(
                    line.number,
                    f"It has {len(line.cells)} cells, but the header has {len(header.cells)}.",
                    f"Put quotation marks around any cell that holds {source.separator!r}.",
                )
            yield line


def read_each(source: Source, lines: Iterable[Line], read: Callable[[Line], T]) -> list[T]:
    """Any error names its row."""
    found = []
    for line in lines:
        with source.at(line.number):
            found.append(read(line))
    return found
