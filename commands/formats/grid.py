"""Rows of cells, from delimited text or a workbook."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from commands.formats.markdown import Note, is_note, one_part
from commands.formats.plan import label as label
from commands.formats.privacy import MAY_HAVE_ASIDE, apart_from_asides
from commands.formats.source import BLOCK, Source, numbered
from ledger.errors import BadInput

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


def words_in(cell: str) -> list[str]:
    """Its words and signs. A hyphen between two words is no sign."""
    text = label(cell).translate(_SIGNS)
    return re.findall(r"\w+|\+|(?<!\w)-|-(?!\w)", text)


def read_grid(source: Source, is_header: Callable[[Line], object]) -> list[Line]:
    return list(stream_grid(source, is_header))


def stream_grid(
    source: Source,
    is_header: Callable[[Line], object],
    is_unit: Callable[[str], object] = lambda _: False,
) -> Iterator[Line]:
    """The rows that are not blank, from the sheet or table with a header. A number keeps any unit that its format shows."""

    def heads(cells: list[str]) -> object:
        return is_header(Line(0, cells))

    if source.is_workbook:
        # It brings openpyxl, which is slow to import.
        from commands.formats.workbooks import workbook_rows

        rows = workbook_rows(source, heads, is_unit)
    # markdown-it would hold the whole of a very long note as a tree, so that is streamed as cells between bars.
    elif (
        len(source.data) <= BLOCK
        and is_note(source)
        and (parts := [each for each in Note(source).parts if each.kind != "lines"])
    ):
        rows = one_part(source, parts, heads).rows
    elif source.sheet is not None:
        raise BadInput(f"{source.name} is not a workbook, so it has no sheets.")
    else:
        source.unread.clear()
        rows = _delimited_rows(source)
    count = 0
    for count, line in enumerate(lines_from(source, rows), 1):
        if count > MOST_ROWS:
            raise BadInput(f"{source.name} has more than {MOST_ROWS:,} rows, the most that is read.")
        yield line
    if not count:
        raise BadInput(f"{source.name} is empty.")
    tell_of_struck(source)


def tell_of_struck(source: Source) -> None:
    if source.struck:
        source.warn(
            f"Text that is struck through was left out: {numbered(sorted({*source.struck}), 'line', 'lines')}."
        )


def lines_from(source: Source, rows: Iterable[tuple[int, list[str]]]) -> Iterator[Line]:
    """Those that are not blank. What is for the GM alone moves to `source.asides`."""
    for number, row in rows:
        cells = [cell.replace("\xa0", " ").strip(" \t\n\u200b\u202f") for cell in row]
        if MAY_HAVE_ASIDE.search("".join(cells)):
            for at, (public, asides) in enumerate(map(apart_from_asides, cells)):
                cells[at] = public
                if asides:
                    source.asides.setdefault(number, []).extend(asides)
        if any(cell and not _RULE.fullmatch(cell) for cell in cells):
            yield Line(number, [_MARKUP.sub(lambda match: match[2], cell) for cell in cells])


def _delimited_rows(source: Source) -> Iterator[tuple[int, list[str]]]:
    # It is slow to import, and a workbook, a note and a command's help can do without it.
    import clevercsv

    lines = chain.from_iterable(_lines(source))
    top = list(islice(lines, ROWS_TO_JUDGE_BY))
    # Excel's own way to name the separator.
    named = re.fullmatch(r'"?sep=([^\w"\n])"?\n', top.pop(0)) if top and "sep=" in top[0][:5] else None
    sample = "".join(top)[:20_000]
    if "\0" in sample:
        raise BadInput(
            f"{source.name} has a NUL character, so it is not plain text.", "Save it again as CSV."
        )
    dialect = (
        clevercsv.Detector().detect(sample, [named[1]] if named else list(SEPARATORS))
        if sample.strip()
        else None
    )
    source.separator = (dialect and dialect.delimiter) or ","
    reader = csv.reader(
        chain(top, lines),
        delimiter=source.separator,
        escapechar="\\" if source.suffix == ".md" else None,
        skipinitialspace=True,
        # Text after a closing quotation mark is harmless, where it is sure that none is left open.
        strict=len(top) >= ROWS_TO_JUDGE_BY - 1 or any(line.count('"') % 2 for line in top),
    )
    number = 0
    try:
        for number, row in enumerate(reader, 1):
            if any(row):
                yield number, row
    except csv.Error:
        raise source.fault(
            number + 1,
            "A quotation mark is left open or has text after it, or a cell is far too long.",
            "Put quotation marks around the whole cell, and double those inside it.",
        ) from None


def _lines(source: Source) -> Iterator[Iterable[str]]:
    for block in source.blocks():
        if len(block) > 2 * BLOCK:
            raise BadInput(
                f"{source.name} has a row of more than {BLOCK:,} characters, the most that is read."
            )
        yield io.StringIO(block)
