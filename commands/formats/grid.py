"""Rows of cells, from delimited text or a workbook."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from commands.formats.source import Source
from ledger.errors import BadInput
from ledger.world.names import fold

# Where they tie, the first wins: commas are common inside the cells of the others.
SEPARATORS = "\t;|,"
ROWS_TO_JUDGE_BY = 200
MOST_ROWS = 500_000
ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PADDING = " \t\n\u200b\u202f"
# The apostrophe that keeps a spreadsheet from running a cell.
_GUARDS = ("'=", "'+", "'-", "'@")
_RULE = re.compile(r"[-=_]{3,}|:-+:?|-+:")


class Line(NamedTuple):
    """`number` is the row that a spreadsheet would show."""

    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def label(cell: str) -> str:
    """A column's name, whatever its case and spacing."""
    return fold(cell.replace("_", " ")).strip(":* ")


def has_digit(cell: str) -> bool:
    return any(map(str.isdecimal, cell))


def read_grid(source: Source, score: Callable[[Line], int]) -> list[Line]:
    """The rows that are not blank. `score` is how much a row is like the header, which shows the sheet to read."""
    rows: Iterable[Sequence[str]]
    if source.data.startswith(OLD_OFFICE):
        raise BadInput(
            f"{source.name} is an old or password-protected Office file.", "Save it as .xlsx or CSV."
        )
    if source.data.startswith(ZIP):
        from commands.formats.workbooks import workbook_rows

        rows = workbook_rows(source, lambda cells: score(Line(0, cells)) > 0)
    elif source.sheet is not None:
        raise BadInput(f"{source.name} is not a workbook, so it has no sheets.")
    else:
        rows = _delimited_rows(source)
    found = []
    for number, row in enumerate(rows, 1):
        cells = [cell.replace("\xa0", " ").strip(_PADDING) for cell in row]
        if any(cell and not _RULE.fullmatch(cell) for cell in cells):
            found.append(Line(number, [cell[1:] if cell.startswith(_GUARDS) else cell for cell in cells]))
        if len(found) > MOST_ROWS:
            raise BadInput(f"{source.name} has more than {MOST_ROWS:,} rows, the most that is read.")
    if not found:
        raise BadInput(f"{source.name} has no rows.")
    return found


def find_header(lines: Sequence[Line], score: Callable[[Line], int]) -> int | None:
    """Where the header is, under any title block: the first of the best rows near the top."""
    scores = [score(line) for line in lines[:ROWS_TO_JUDGE_BY]]
    return scores.index(max(scores)) if max(scores) else None


def body(source: Source, lines: Sequence[Line], header: int) -> list[Line]:
    """The rows under the header, without any repeat of it."""
    names = lines[header].cells
    rows = [line for line in lines[header + 1 :] if line.cells != names]
    for line in rows:
        if source.separator and any(line.cells[len(names) :]):
            error = BadInput(
                f"It has {len(line.cells)} cells, but the header has {len(names)}.",
                f"Put quotation marks around any cell that holds {source.separator!r}.",
            )
            raise source.locate(error, line.number)
    return rows


def _delimited_rows(source: Source) -> list[list[str]]:
    text = source.text
    if named := re.match(r'"?sep=([^\w"\n])"?\n', text):
        separator, text = named[1], text[named.end() :]
    else:
        separator = max(SEPARATORS, key=lambda each: _agreement(text, each))
        separator = separator if _agreement(text, separator) else ","
    source.separator = separator
    rows: list[list[str]] = []
    try:
        rows.extend(_reader(text, separator, strict=True))
    except csv.Error:
        # Text after a closing quotation mark is harmless, but one left open swallows the rows below it.
        try:
            rest = list(islice(_reader(text, separator), len(rows), None))
        except csv.Error:
            rest = []
        if not rest or any("\n" in cell for row in rest for cell in row):
            raise source.locate(BadInput("A quotation mark is left open."), len(rows) + 1) from None
        rows += rest
    return rows


def _reader(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _agreement(text: str, separator: str) -> int:
    """How many rows this separator cuts into the same number of cells. csv.Sniffer is misled by a title block."""
    try:
        widths = Counter(map(len, islice(_reader(text[:100_000], separator), ROWS_TO_JUDGE_BY)))
    except csv.Error:
        return 0
    return max((count for width, count in widths.items() if width > 1), default=0)
