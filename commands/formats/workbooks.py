"""One sheet of a workbook, with each cell as text."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, time
from decimal import Decimal
from itertools import chain, islice
from typing import Any, cast

from openpyxl.comments.comment_sheet import CommentSheet
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import COMMENTS_NS
from openpyxl.xml.functions import fromstring
from python_calamine import CalamineWorkbook, CellError, SheetVisibleEnum

from commands.formats.doubts import Choice
from commands.formats.packed import Packed
from commands.formats.privacy import as_remark
from commands.formats.source import EVERY_SHEET, OLD_WORKBOOK, Source
from ledger.errors import BadInput, LedgerError
from projections.documents.templates import say

LARGEST_UNPACKED_MB = 500
WIDEST = 1000
LAST_ROW = 1_048_576
ROWS_SEARCHED = 200
_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_MERGED = re.compile(rb'mergeCell ref="([A-Z0-9:]+)"')
_HIDDEN = re.compile(rb'<(?:\w+:)?(row|col) ([^<>]*hidden="(?:1|true)"[^<>]*)>')
_BEYOND_VALUES = re.compile(
    rb'rows-spanned="(?!1")|visibility="(?:collapse|filter)|line-through-style="solid|<office:annotation'
)
# The letters in a number format that are not shown, and those of dollars such as "C$".
_FORMAT_CODES = re.compile(r"(?i)General|e[-+]|\\|_.|[a-z]\$|\[[^$]*?]|-\w+]")
_FIGURE = re.compile(r"(?![0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{2,4})\W*[0-9]")

Test = Callable[[Any], object]
Rows = Iterable[tuple[int, list[str]]]


def workbook_rows(source: Source, is_header: Test, is_unit: Test) -> Rows:
    """Each row that is not blank, with its number."""
    try:
        if source.data.startswith(OLD_WORKBOOK):
            return Packed(_values(source, is_header, may_lose=True))
        with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED_MB * 10**6:
                raise BadInput(
                    f"{source.name} unpacks to more than {LARGEST_UNPACKED_MB} MB, the most that is read."
                )
            if "content.xml" not in archive.namelist():
                return Packed(_rows(source, is_header, is_unit))
            markup = b"".join(
                archive.read(each) for each in ("content.xml", "styles.xml") if each in archive.namelist()
            )
            units = re.findall(rb"<number:(?:text|currency-symbol)[^>]*>\W*(\w+)", markup)
            may_lose = bool(_BEYOND_VALUES.search(markup)) or any(is_unit(each.decode()) for each in units)
            return Packed(_values(source, is_header, may_lose=may_lose))
    except LedgerError:
        raise
    # The libraries raise almost any kind of error on a file that is not a sound workbook.
    except Exception:
        raise BadInput(
            f"{source.name} is not an .xlsx, .ods or .xls workbook, or is damaged or has a password.",
            "Save it again as .xlsx or CSV.",
        ) from None


def _values(source: Source, is_header: Test, *, may_lose: bool) -> Rows:
    """From .ods or .xls. calamine shows no formats, so it cannot take openpyxl's place."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
    if may_lose:
        cause = (
            f"Only the values in {source.name} can be read. "
            "If it has merged, hidden or struck rows, comments, or formats that name a coin, save it as .xlsx."
        )
        source.plan.ask("formats", cause, [Choice("values", "The values are enough.")])

    def rows(name: str) -> Iterator[list[str]]:
        cells = book.get_sheet_by_name(name, load_merged_cells=False).to_python(False, preserve_errors=True)
        return (
            [_text_of(cell.value if isinstance(cell, CellError) else cell) for cell in row[:WIDEST]]
            for row in cells
        )

    shown = {each.name: each.visible == SheetVisibleEnum.Visible for each in book.sheets_metadata}
    names = _chosen_sheets(source, shown, rows, is_header)
    return _as_one(source, names, lambda name, start: enumerate(rows(name), start + 1))


def _as_one(source: Source, names: list[str], read: Callable[[str, int], Rows]) -> Rows:
    """`read` numbers a sheet's rows after a start. That is a round number, so a row can still be found in its sheet."""
    start = 0
    for name in names:
        if len(names) > 1:
            source.tabs[start] = name
        number = start
        for number, row in read(name, start):
            yield number, row
        start = number // 1000 * 1000 + 1000


def _rows(source: Source, is_header: Test, is_unit: Test) -> Rows:
    reader = _open(source, values=True)
    shown = {sheet.title: sheet.sheet_state == "visible" for sheet in reader.wb.worksheets}
    names = _chosen_sheets(
        source, shown, lambda name: ([*map(_as_text, row)] for row in _cells(reader.wb[name])), is_header
    )
    return _as_one(source, names, lambda name, start: _sheet_rows(source, reader, name, start, is_unit))


def _comments(archive: zipfile.ZipFile, sheet: str) -> Iterator[tuple[int, str]]:
    """Each with its row. A sheet that is opened read-only does not tell them."""
    if (links := get_rels_path(sheet)) in archive.namelist():  # type: ignore[no-untyped-call]
        for link in get_dependents(archive, links).find(COMMENTS_NS):
            written: Any = CommentSheet.from_tree(cast(Any, fromstring(archive.read(link.target))))
            for cell, comment in written.comments:
                if words := " ".join(comment.text.split()):
                    yield int(re.sub(r"\D", "", cell)), as_remark(words)


def _sheet_rows(source: Source, reader: Any, name: str, start: int, is_unit: Test) -> Rows:
    sheet, merged, uncalculated = reader.wb[name], [], False
    path = next(file.target for each, file in reader.parser.find_sheets() if each.name == name)
    for number, words in _comments(reader.archive, path):
        source.asides.setdefault(start + number, []).append(words)
    # A sheet that is opened read-only tells neither its merged cells nor its hidden ones.
    with reader.archive.open(path) as xml:
        end = b""
        while chunk := xml.read(10**6):
            text, end = end + chunk, chunk[-300:]
            merged += [range_boundaries(cells.decode()) for cells in _MERGED.findall(text)]
            uncalculated = uncalculated or bool(_UNCALCULATED.search(text))
            for kind, attributes in _HIDDEN.findall(text) if b'hidden="' in text else ():
                ends = [int(each) for each in re.findall(rb'\b(?:r|min|max)="([0-9]+)"', attributes)]
                if kind == b"row":
                    source.hidden_rows.update(start + each for each in ends)
                else:
                    source.hidden_columns.update(range(min(ends) - 1, min(max(ends), WIDEST)))
    formulas = _cells(_open(source, values=False).wb[name]) if uncalculated else None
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
        filled = (cell for cell, words in zip(cells, row, strict=True) if words)
        if (
            any(row)
            and next(
                cell for cell in chain((each for each in cells if each.data_type == "s"), filled)
            ).font.strike
        ):
            source.struck.append(start + number)
        elif any(row):
            for column, (words, bottom) in spanning.items():
                if number <= bottom:
                    row += [""] * (column - len(row))
                    row[column - 1] = words
            for column, words in enumerate(row, 1):
                if (last := bottoms.get((number, column))) and not _FIGURE.match(words):
                    spanning[column] = words, last
            yield start + number, row


def _open(source: Source, *, values: bool) -> Any:
    reader = ExcelReader(io.BytesIO(source.data), read_only=True, data_only=values, keep_links=False)
    reader.read()
    return reader


def _cells(sheet: Any) -> Iterator[Any]:
    # Some programs record a wrong size for the sheet, which would cut it short.
    sheet.reset_dimensions()
    return (row[:WIDEST] for row in sheet.iter_rows())


def _chosen_sheets(
    source: Source, shown: dict[str, bool], rows: Callable[[str], Iterator[list[str]]], is_header: Test
) -> list[str]:
    if source.sheet is not None:
        name = source.pick(list(shown), (), "sheet")
    else:
        tops = {name: list(islice(rows(name), ROWS_SEARCHED)) for name in shown if shown[name]}
        filled = [name for name, top in tops.items() if any(map(any, top))] or list(tops)[:1]
        fitting = [name for name in filled if any(map(is_header, tops[name]))]
        headers = {
            next((_filled(row) for row in tops[name] if len(_filled(row)) > 1), ()) for name in fitting
        }
        name = source.pick(filled, fitting, "sheet", are_alike=len(headers) == 1 and () not in headers)
        if hidden := len(shown) - len(tops):
            source.warn(say("Not read: {:#hidden sheet}. --sheet brings one in, as secrets.", hidden))
        if name == EVERY_SHEET and name not in shown:
            others = [each for each in filled if each not in fitting]
            has_figures = any(
                char.isdigit() for each in others for row in tops[each] for char in "".join(row)
            )
            if (name := source.pass_over(others, has_figures=has_figures)) not in others:
                return fitting
    source.title, source.sheet_read, source.is_sheet_hidden = f"{source.stem} {name}", name, not shown[name]
    return [name]


def _filled(row: list[str]) -> tuple[tuple[int, str], ...]:
    return tuple((at, cell) for at, cell in enumerate(row) if cell)


def _as_text(cell: Any, is_unit: Test = lambda _: False) -> str:
    if type(value := cell.value) not in (int, float):
        return (
            unescape(value).replace("\r\n", "\n").replace("\r", "\n")
            if isinstance(value, str)
            else _text_of(value)
        )
    shown = cell.number_format.split(";")[0]
    # In quotation marks, a per cent sign is only shown. Otherwise it stands for hundredths.
    if "%" in shown and "%" in re.sub(r'"[^"]*"|\\.', "", shown):
        return _text_of(value * 100) + "%"
    return " ".join(
        [_text_of(value), *filter(is_unit, re.findall(r"[^\W\d_]+", _FORMAT_CODES.sub("", shown)))]
    )


def _text_of(value: Any) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "seconds")
    if type(value) not in (int, float):
        return "" if value is None else str(value)
    text = str(value) if type(value) is int else format(Decimal(f"{value:.15g}"), "f")
    # A fourth decimal place keeps 1.125 from being taken for a thousand and more.
    return text + "0" if text[-4:-3] == "." else text
