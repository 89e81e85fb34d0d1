"""A sheet's header, what each of its columns is for, and the rows under it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from commands.formats.grid import BLANKS, ROWS_TO_JUDGE_BY, Line, label, read_grid, tidy, words_in
from commands.formats.source import Source, some
from ledger.errors import BadInput

NAME, UNUSED = "name", "unused"
TOTALS = ("total", "totals", "subtotal", "grand total", "sum")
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

    def __init__(self, header: Line) -> None:
        self.header = header
        self.columns = [
            Column(at, tidy(cell).strip(":*") or cell) for at, cell in enumerate(header.cells) if cell
        ]
        self.at: dict[str, int] = {}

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

    def filled(self, line: Line) -> dict[str, str]:
        """By role, the cells of a row that say something. It must have a name."""
        cells = {role: line.cell(at) for role, at in self.at.items() if line.cell(at) not in BLANKS}
        if NAME not in cells:
            raise BadInput("It has no name.")
        return cells

    def is_total(self, line: Line, *, is_last: bool) -> bool:
        return any(label(cell) in (*TOTALS, "average") for cell in (line.first, self.cell(line, NAME)))

    def require(self, source: Source, names: Iterable[str]) -> None:
        """The columns that the user spoke of must be there."""
        for name in names:
            if label(name) not in map(label, self.header.cells):
                raise BadInput(f'{source.name} has no column "{name}".', str(self))

    def __str__(self) -> str:
        return f"Row {self.header.number} has {some([repr(cell) for cell in self.header.cells if cell])}."

    @property
    def score(self) -> int:
        """How much the row is like a header."""
        return len(self.at) if NAME in self.at else 0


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


def without_title(source: Source, lines: list[Line]) -> list[Line]:
    """In a list with no header, a first line that ends in a colon, or has no count and stands apart."""
    first = lines[0].joined()
    before_gaps = [line for line, after in pairwise(lines) if after.number > line.number + 1]
    if len(lines) > 2 and (first.endswith(":") or (before_gaps == lines[:1] and not re.search(r"\d", first))):
        source.leave_out(lines[0].number, lines[0].joined(" "), "taken for a title")
        return lines[1:]
    return lines


def read_list(
    source: Source, layout_of: Callable[[Line], Layout], example: str, *, flat: bool = False
) -> tuple[Layout, list[Line]]:
    """A sheet that names someone or something in each row, less its totals and remarks."""
    lines = read_grid(source, lambda line: NAME in layout_of(line).at, flat=flat)
    layout = best_layout(lines, layout_of)
    if not layout.at and all(line.width == 1 for line in lines):
        lines = [Line(line.number, [BULLET.sub("", line.first)]) for line in without_title(source, lines)]
        layout = layout_of(Line(0, [NAME]))
        source.warn(f'There is no header, so each line is taken for a name, from "{lines[0].first}" on.')
    if NAME not in layout.at:
        needed = example.split(",")[0]
        raise BadInput(f'{source.name} has no column headed "{needed}".', f"Add a header such as {example}.")
    rows = []
    for line in rows_under(source, layout.header, lines):
        if layout.is_total(line, is_last=line is lines[-1]) or re.match(r"#(?!\d)", line.first):
            source.leave_out(line.number, line.first, "a total or a remark")
        else:
            rows.append(line)
    return layout, source.not_empty(rows)


def read_each(source: Source, lines: Iterable[Line], read: Callable[[Line], T]) -> list[T]:
    """Any error names its row."""
    found = []
    for line in lines:
        with source.at(line.number):
            found.append(read(line))
    return found
