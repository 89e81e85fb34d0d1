"""One sheet of an .xlsx workbook, with each cell as text."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, time
from decimal import Decimal
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from commands.formats.packed import Packed
from commands.formats.source import Source
from ledger.errors import BadInput, LedgerError

LARGEST_UNPACKED_MB = 500
WIDEST = 1000
LAST_ROW = 1_048_576
ROWS_SEARCHED = 200
_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_MERGED = re.compile(rb'mergeCell ref="([A-Z0-9:]+)"')
# The letters in a number format that are not shown, and those of dollars such as "C$".
_FORMAT_CODES = re.compile(r"(?i)General|e[-+]|\\|_.|[a-z]\$|\[[^$]*?]|-\w+]")
_FIGURE = re.compile(r"(?![0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{2,4})\W*[0-9]")

Test = Callable[[Any], object]
Rows = Iterable[tuple[int, list[str]]]


def workbook_rows(source: Source, is_header: Test, is_unit: Test) -> Rows:
    """Each row that is not blank, with its number."""
    try:
        with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED_MB * 10**6:
                raise BadInput(
                    f"{source.name} unpacks to more than {LARGEST_UNPACKED_MB} MB, the most that is read."
                )
            return Packed(_rows(source, archive, is_header, is_unit))
    except LedgerError:
        raise
    # openpyxl raises almost any kind of error on a file that is not a sound workbook.
    except Exception:
        raise BadInput(
            f"{source.name} is not an .xlsx workbook, or is damaged.", "Save it again as .xlsx or CSV."
        ) from None


def _rows(source: Source, archive: zipfile.ZipFile, is_header: Test, is_unit: Test) -> Rows:
    sheet = _chosen_sheet(source, _open(source, values=True), is_header)
    source.title = f"{source.stem} {sheet.title}"
    merged, uncalculated = [], False
    # A sheet that is opened read-only tells neither its merged cells nor, in public, its file.
    with archive.open(sheet._worksheet_path) as xml:
        end = b""
        while chunk := xml.read(10**6):
            merged += [range_boundaries(cells.decode()) for cells in _MERGED.findall(end + chunk)]
            uncalculated, end = uncalculated or bool(_UNCALCULATED.search(end + chunk)), chunk[-50:]
    formulas = _cells(_open(source, values=False)[sheet.title]) if uncalculated else None
    # A name or date that is merged over several rows belongs to each. A figure is there once.
    bottoms = {(top, left): bottom for left, top, _, bottom in merged}
    spanning: dict[int, tuple[str, int]] = {}
    for number, cells in enumerate(_cells(sheet), 1):
        if number > LAST_ROW:
            raise BadInput(f"{source.name} has more rows than a sheet can.")
        if formulas:
            # A formula that was never worked out would pass for an empty cell, so its text is shown instead.
            pairs = zip(cells, next(formulas), strict=True)
            cells = [
                written if cell.value is None and cell.data_type == "n" else cell for cell, written in pairs
            ]
        row = [_as_text(cell, is_unit) for cell in cells]
        if any(row):
            for column, (text, bottom) in spanning.items():
                if number <= bottom:
                    row += [""] * (column - len(row))
                    row[column - 1] = text
            for column, text in enumerate(row, 1):
                if (last := bottoms.get((number, column))) and not _FIGURE.match(text):
                    spanning[column] = text, last
            yield number, row


def _open(source: Source, *, values: bool) -> Any:
    return openpyxl.load_workbook(io.BytesIO(source.data), read_only=True, data_only=values, keep_links=False)


def _cells(sheet: Any) -> Iterator[Any]:
    # Some programs record a wrong size for the sheet, which would cut it short.
    sheet.reset_dimensions()
    return (row[:WIDEST] for row in sheet.iter_rows())


def _chosen_sheet(source: Source, book: Any, is_header: Test) -> Any:
    if source.sheet is not None:
        return book[source.pick([sheet.title for sheet in book.worksheets], (), "sheet")]
    tops = {
        sheet.title: [[_as_text(cell) for cell in row] for row in islice(_cells(sheet), ROWS_SEARCHED)]
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
    }
    filled = [title for title, rows in tops.items() if any(map(any, rows))] or list(tops)[:1]
    return book[source.pick(filled, [title for title in filled if any(map(is_header, tops[title]))], "sheet")]


def _as_text(cell: Any, is_unit: Test = lambda _: False) -> str:
    value = cell.value
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "seconds")
    if type(value) not in (int, float):
        return "" if value is None else str(value)
    text = str(value) if type(value) is int else format(Decimal(f"{value:.15g}"), "f")
    # A fourth decimal place keeps 1.125 from being taken for a thousand and more.
    if text[-4:-3] == ".":
        text += "0"
    shown = re.findall(r"[^\W\d_]+", _FORMAT_CODES.sub("", cell.number_format.split(";")[0]))
    return " ".join([text, *filter(is_unit, shown)])
