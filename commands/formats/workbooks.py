"""One sheet of an .xlsx workbook, with each cell as text."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, time
from decimal import Decimal
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.utils import column_index_from_string

from commands.formats.source import Source, some
from ledger.errors import BadInput, LedgerError, choose

LARGEST_UNPACKED_MB = 500
WIDEST = 1000
LAST_ROW = 1_048_576
_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+)([0-9]+):[A-Z]+([0-9]+)"')
_FIGURE = re.compile(r"\W*[0-9]")
_DATE = re.compile(r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{2,4}")
ROWS_SEARCHED = 200

HeaderTest = Callable[[list[str]], bool]


def workbook_rows(source: Source, is_header: HeaderTest) -> list[list[str]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_rows(source, is_header))
    except LedgerError:
        raise
    # openpyxl raises almost any kind of error on a file that is not a sound workbook.
    except Exception:
        raise BadInput(
            f"{source.name} is not an .xlsx workbook, or is damaged.", "Save it again as .xlsx or CSV."
        ) from None


def _rows(source: Source, is_header: HeaderTest) -> Iterator[list[str]]:
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED_MB * 10**6:
            raise BadInput(
                f"{source.name} unpacks to more than {LARGEST_UNPACKED_MB} MB, the most that is read."
            )
        sheets = (name for name in archive.namelist() if name.startswith("xl/worksheets/"))
        uncalculated = any(_UNCALCULATED.search(archive.read(name)) for name in sheets)
    book = _open(source, values=True)
    title = _chosen_sheet(source, book, is_header)
    rows = _cells(book[title])
    if uncalculated:
        # A formula that was never worked out would pass for an empty cell, so its text is shown instead.
        formulas = _cells(_open(source, values=False)[title])
        rows = (
            [
                cell.value if cell.data_type != "n" or cell.value is not None else written.value
                for cell, written in zip(*pair, strict=True)
            ]
            for pair in zip(rows, formulas, strict=True)
        )
    else:
        rows = ([cell.value for cell in row] for row in rows)
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        # A sheet that is opened read-only tells neither its merged cells nor, in public, its file.
        merged = _MERGED.findall(archive.read(book[title]._worksheet_path))
    for number, row in enumerate(_filled_down(([*map(_as_text, row)] for row in rows), merged), 1):
        if number > LAST_ROW:
            raise BadInput(f"{source.name} has more rows than a sheet can.")
        yield row


def _filled_down(
    rows: Iterable[list[str]], merged: Iterable[tuple[bytes, bytes, bytes]]
) -> Iterator[list[str]]:
    """A name or date that is merged over several rows belongs to each. A figure is there once."""
    starting = defaultdict(list)
    for letters, top, bottom in merged:
        starting[int(top)].append((column_index_from_string(letters.decode()) - 1, int(bottom)))
    spanning: dict[int, tuple[str, int]] = {}
    for number, row in enumerate(rows, 1):
        spanning = {column: each for column, each in spanning.items() if each[1] >= number}
        for column, (text, _) in spanning.items() if any(row) else ():
            row.extend([""] * (column + 1 - len(row)))
            row[column] = text
        for column, last in starting.get(number, ()):
            if column < len(row) and (not _FIGURE.match(row[column]) or _DATE.match(row[column])):
                spanning[column] = row[column], last
        yield row


def _open(source: Source, *, values: bool) -> Any:
    return openpyxl.load_workbook(io.BytesIO(source.data), read_only=True, data_only=values, keep_links=False)


def _cells(sheet: Any) -> Iterator[Any]:
    # Some programs record a wrong size for the sheet, which would cut it short.
    sheet.reset_dimensions()
    return (row[:WIDEST] for row in sheet.iter_rows())


def _chosen_sheet(source: Source, book: Any, is_header: HeaderTest) -> str:
    if source.sheet is not None:
        return choose(source.sheet, [sheet.title for sheet in book.worksheets], "sheet")
    tops: dict[str, list[list[str]]] = {
        sheet.title: [[_as_text(cell.value) for cell in row] for row in islice(_cells(sheet), ROWS_SEARCHED)]
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
    }
    filled = [title for title, rows in tops.items() if any(map(any, rows))] or list(tops)[:1]
    fitting = [title for title in filled if any(map(is_header, tops[title]))] or filled
    if len(fitting) > 1:
        raise BadInput(f"{source.name} has the sheets {some(fitting)}.", "Say which with --sheet.")
    if others := [title for title in filled if title not in fitting]:
        source.warn(f"Only the sheet {fitting[0]} was read, not {some(others)}.")
    return fitting[0]


def _as_text(value: Any) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "seconds")
    if isinstance(value, float):
        text = format(Decimal(f"{value:.15g}"), "f")
        # A fourth decimal place keeps 1.125 from being taken for a thousand and more.
        return text + "0" if text[-4:-3] == "." else text
    return "" if value is None else str(value)
