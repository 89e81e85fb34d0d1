"""Rows of cells, from delimited text or a workbook."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from commands.formats.source import Source
from ledger.errors import BadInput

SEPARATORS = "\t;,|"
ROWS_TO_JUDGE_BY = 200


class Line(NamedTuple):
    """`number` is the row that a spreadsheet would show."""

    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def label(cell: str) -> str:
    """A column's name, whatever its case and spacing."""
    return " ".join(cell.casefold().replace("_", " ").split()).rstrip(":")


def read_grid(source: Source) -> list[Line]:
    """The rows that are not blank."""
    text = source.text
    if named := re.match(r'"?sep=(.)"?\n', text):
        separator, text = named[1], text[named.end() :]
    else:
        separator = max(SEPARATORS, key=lambda each: _agreement(text, each))
    lines = (
        Line(number, [cell.strip() for cell in cells]) for number, cells in _rows(source, text, separator)
    )
    found = [line for line in lines if any(line.cells)]
    if not found:
        raise BadInput(f"{source.name} has no rows.")
    return found


def _reader(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _agreement(text: str, separator: str) -> int:
    """How many rows this separator cuts into the same number of cells. csv.Sniffer is misled by a title block."""
    try:
        widths = Counter(map(len, islice(_reader(text[:100_000], separator), ROWS_TO_JUDGE_BY)))
    except csv.Error:
        return 0
    return max((count for width, count in widths.items() if width > 1), default=0)


def _rows(source: Source, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        for number, cells in enumerate(_reader(text, separator, strict=True), 1):
            yield number, cells
    except csv.Error:
        raise source.fault(number + 1, "a quotation mark is left open or out of place.") from None
