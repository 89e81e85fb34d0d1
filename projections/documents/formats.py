"""A report as a terminal table, CSV, JSON or Markdown. In each, a user's text stays text."""

import csv
import io
from collections.abc import Callable, Iterator
from typing import Any

from ledger.journal.encoding import Json
from ledger.money.coins import Coinage
from ledger.values import as_json
from projections.documents.document import Column, Document, Kind, ReportTable
from projections.documents.markdown import escape
from projections.documents.text import cards, columns, heading, plain
from projections.money.exports import FORMULA_STARTS, Unit

Form = Callable[[Document, Coinage], Iterator[str]]
NUMERIC = (Kind.NUMBER, Kind.ENTRY, Kind.MONEY)


def as_data(document: Document) -> Json:
    """The report's JSON: its facts, and each table's rows under the table's key."""
    tables = {
        table.key: [{each.key: unmarked(row[each.key]) for each in table.columns} for row in table.rows]
        for table in document.tables
    }
    return as_json(document.facts) | tables


def unmarked(value: Any) -> Any:
    """Without the marks of `projections.documents.text`."""
    if isinstance(value, list):
        return [unmarked(item) for item in value]
    return plain(value) if isinstance(value, str) else value


def cell(value: Any, kind: Kind, coins: Coinage) -> str:
    """A value as people read it."""
    if value is None:
        return ""
    match kind:
        case Kind.MONEY:
            return coins.format(value)
        case Kind.FLAG:
            return "yes" if value else "no"
        case Kind.LIST:
            return ", ".join(map(str, value))
        case Kind.CARDS:
            return cards(value)
    return str(value)


def for_people(table: ReportTable, coins: Coinage) -> tuple[list[Column], list[list[str]]]:
    """The columns that have something to show, and their cells."""
    shown = [
        each
        for each in table.columns
        if not each.quiet
        and (each.verbatim or any(row[each.key] not in (None, "", []) for row in table.rows))
    ]
    return shown, [[cell(row[each.key], each.kind, coins) for each in shown] for row in table.rows]


def terminal(document: Document, coins: Coinage) -> Iterator[str]:
    if document.title:
        yield heading(document.title)
    yield from document.opening
    if not document.shown:
        yield document.if_empty
    for table in document.shown:
        if table.title:
            yield from ("", heading(table.title))
        if table.sentence:
            yield from (f"- {table.sentence(row)}" for row in table.rows)
            continue
        shown, rows = for_people(table, coins)
        # A line break would push the rest of the row out of its columns.
        flat = [[" ".join(text.splitlines()) for text in row] for row in rows]
        right = [at for at, each in enumerate(shown) if each.kind in NUMERIC]
        yield from columns([[heading(each.title) for each in shown], *flat], right=right)
    if document.notes:
        yield from ("", *document.notes)


def markdown(document: Document, coins: Coinage) -> Iterator[str]:
    blocks = [[f"## {escape(document.title)}"]] if document.title else []
    blocks += [[escape(line)] for line in document.opening]
    if not document.shown:
        blocks.append([escape(document.if_empty)])
    for table in document.shown:
        if table.title:
            blocks.append([f"### {escape(table.title)}"])
        blocks.append(_markdown_table(table, coins))
    blocks += [[escape(note)] for note in document.notes]
    for at, block in enumerate(blocks):
        if at:
            yield ""
        yield from block


def _markdown_table(table: ReportTable, coins: Coinage) -> list[str]:
    if table.sentence:
        return [f"- {escape(table.sentence(row))}" for row in table.rows]
    shown, rows = for_people(table, coins)
    lines = [
        [escape(each.title) for each in shown],
        ["--:" if each.kind in NUMERIC else "---" for each in shown],
        # A minus sign opens no list inside a cell.
        *([escape(text).replace("\\-", "-", text.startswith("-")) for text in row] for row in rows),
    ]
    return [f"| {' | '.join(line)} |" for line in lines]


def spreadsheet(document: Document, coins: Coinage) -> Iterator[str]:
    """Money is a number of one coin, which its heading names."""
    table, out = document.tables[0], io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(
        _inert(f"{each.key} ({Unit.of(coins).name})" if each.kind is Kind.MONEY else each.key)
        for each in table.columns
    )
    for row in table.rows:
        writer.writerow(_spreadsheet_cell(row[each.key], each.kind, coins) for each in table.columns)
    yield from out.getvalue().removesuffix("\n").split("\n")


def _spreadsheet_cell(value: Any, kind: Kind, coins: Coinage) -> Any:
    if kind is Kind.MONEY and value is not None:
        return Unit.of(coins).number(value)
    if kind is not Kind.FLAG and isinstance(value, int | float):
        return value
    return _inert(plain(cell(value, kind, coins)))


def _inert(text: str) -> str:
    """A spreadsheet would run such text as a formula, unless an apostrophe comes first."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return f"'{text}" if text.lstrip().startswith(FORMULA_STARTS) else text
