"""Rows of cells, from delimited text or a workbook."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from commands.formats.markdown import read_markdown
from commands.formats.source import BLOCK, Source
from ledger.errors import BadInput
from ledger.folding import fold

# Where they tie, the first wins: commas are common inside the cells of the others.
SEPARATORS = "\t;|,"
ROWS_TO_JUDGE_BY = 200
MOST_ROWS = 500_000
BLANKS = ("", "-", "–", "—")
_SIGNS = str.maketrans({"−": "-", "–": "-", "➖": "-", "➕": "+", "±": "+-"})
# A ruled line, or the code fence around text that was copied from a chat.
_RULE = re.compile(r"[-=_]{3,}|:-+:?|-+:|```\w*")
# Bold type in Markdown, and the apostrophe that keeps a spreadsheet from running a cell.
_MARKUP = re.compile(r"^(\*{2,3}|__)(.+)\1$|^'(?=[-=+@])")


class Line(NamedTuple):
    """`number` is the row that a spreadsheet would show."""

    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def first(self) -> str:
        """Its first cell that is not empty."""
        return next(filter(None, self.cells), "")

    @property
    def width(self) -> int:
        """How many cells are not empty."""
        return sum(map(bool, self.cells))

    def joined(self, between: str = "") -> str:
        return between.join(filter(None, self.cells))


def tidy(text: str) -> str:
    return " ".join(text.split())


def label(cell: str) -> str:
    """A column's name, whatever its case and spacing."""
    return fold(cell.replace("_", " ")).strip(":* ")


def words_in(cell: str) -> list[str]:
    """Its words and signs. A hyphen between two words is no sign."""
    text = label(cell).translate(_SIGNS)
    return re.findall(r"\w+|\+|(?<!\w)-|-(?!\w)", text)


def read_grid(source: Source, is_header: Callable[[Line], object], *, flat: bool = False) -> list[Line]:
    return list(stream_grid(source, is_header, flat=flat))


def stream_grid(
    source: Source,
    is_header: Callable[[Line], object],
    is_unit: Callable[[str], object] = lambda _: False,
    *,
    flat: bool = False,
) -> Iterator[Line]:
    """The rows that are not blank, from the sheet or table with a header. A number keeps any unit that its format shows."""
    if source.is_workbook:
        # It brings openpyxl, which is slow to import.
        from commands.formats.workbooks import workbook_rows

        rows = workbook_rows(source, lambda cells: is_header(Line(0, cells)), is_unit)
    # markdown-it would hold the whole of a very long note as a tree, so that is streamed as cells between bars.
    elif len(source.data) <= BLOCK and (
        note := read_markdown(source, lambda cells: is_header(Line(0, cells)), flat=flat)
    ):
        rows = note.rows
    elif source.sheet is not None:
        raise BadInput(f"{source.name} is not a workbook, so it has no sheets.")
    else:
        rows = _delimited_rows(source)
    count = 0
    for number, row in rows:
        cells = [cell.replace("\xa0", " ").strip(" \t\n\u200b\u202f") for cell in row]
        if any(cell and not _RULE.fullmatch(cell) for cell in cells):
            if (count := count + 1) > MOST_ROWS:
                raise BadInput(f"{source.name} has more than {MOST_ROWS:,} rows, the most that is read.")
            yield Line(number, [_MARKUP.sub(lambda match: match[2], cell) for cell in cells])
    if not count:
        raise BadInput(f"{source.name} is empty.")


def _delimited_rows(source: Source) -> Iterator[tuple[int, list[str]]]:
    top = next(source.blocks(), "")[:100_000]
    named = re.match(r'"?sep=([^\w"\n])"?\n', top)
    likeliest = max(SEPARATORS, key=lambda each: _agreement(top, each))
    source.separator = separator = named[1] if named else likeliest if _agreement(top, likeliest) else ","
    number, escape = 0, "\\" if source.suffix == ".md" else None
    # Text after a closing quotation mark is harmless, so where the strict reader stops, a lenient one goes on.
    for strict in (True, False):
        lines = islice(chain.from_iterable(_lines(source)), 1 if named else 0, None)
        reader = csv.reader(
            lines, delimiter=separator, escapechar=escape, skipinitialspace=True, strict=strict
        )
        with suppress(csv.Error):
            for row in islice(reader, number, None):
                if not strict and any("\n" in cell for cell in row):
                    break
                number += 1
                if any(row):
                    yield number, row
            else:
                return
    raise source.fault(number + 1, "A quotation mark is left open, or a cell is far too long.")


def _lines(source: Source) -> Iterator[Iterable[str]]:
    for block in source.blocks():
        if len(block) > 2 * BLOCK:
            raise BadInput(
                f"{source.name} has a row of more than {BLOCK:,} characters, the most that is read."
            )
        yield io.StringIO(block)


def _agreement(text: str, separator: str) -> int:
    """How many rows this separator cuts into the same number of cells. csv.Sniffer is misled by a title block."""
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    widths = Counter(map(len, islice(filter(None, rows), ROWS_TO_JUDGE_BY)))
    return max((count for width, count in widths.items() if width > 1), default=0)
