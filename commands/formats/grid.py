"""Rows of cells, from delimited text or a workbook."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from commands.formats.source import BLOCK, Source
from ledger.errors import BadInput
from ledger.folding import fold

# Where they tie, the first wins: commas are common inside the cells of the others.
SEPARATORS = "\t;|,"
ROWS_TO_JUDGE_BY = 200
MOST_ROWS = 500_000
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


# How much a row is like the header.
Score = Callable[[Line], int]


def label(cell: str) -> str:
    """A column's name, whatever its case and spacing."""
    return fold(cell.replace("_", " ")).strip(":* ")


def has_digit(cell: str) -> bool:
    return any(map(str.isdecimal, cell))


def read_grid(source: Source, score: Score) -> list[Line]:
    return list(stream_grid(source, score))


def stream_grid(
    source: Source, score: Score, is_unit: Callable[[str], object] = lambda _: False
) -> Iterator[Line]:
    """The rows that are not blank. A number keeps any unit that its cell's format shows."""
    if source.is_workbook:
        # 190 ms, for openpyxl.
        from commands.formats.workbooks import workbook_rows

        rows = workbook_rows(source, lambda cells: score(Line(0, cells)) > 0, is_unit)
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


def find_header(lines: Sequence[Line], score: Score) -> int | None:
    """Where the header is, under any title block: the first of the best rows near the top."""
    scores = [score(line) for line in lines[:ROWS_TO_JUDGE_BY]]
    return scores.index(max(scores)) if max(scores) else None


def body(source: Source, lines: Sequence[Line], header: int) -> list[Line]:
    return list(rows_under(source, lines[header], lines))


def rows_under(source: Source, header: Line, lines: Iterable[Line]) -> Iterator[Line]:
    """The rows under the header, without any repeat of it."""
    for line in lines:
        if line.number > header.number and line.cells != header.cells:
            if source.separator and any(line.cells[len(header.cells) :]):
                error = BadInput(
                    f"It has {len(line.cells)} cells, but the header has {len(header.cells)}.",
                    f"Put quotation marks around any cell that holds {source.separator!r}.",
                )
                raise source.locate(error, line.number)
            yield line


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
    raise source.locate(BadInput("A quotation mark is left open, or a cell is far too long."), number + 1)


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
