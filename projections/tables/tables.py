"""Lookup tables, with each house default labelled."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.engine.view import View
from ledger.tables.actions import TableRolled
from ledger.tables.coverage import Flaws, flaws_of
from ledger.tables.rows import Row, covering, span
from ledger.tables.table import Table, secret_rows, table_named, table_names
from ledger.values import Inline
from projections.documents.answer import Answer
from projections.documents.blocks import Block, lined_up, titled
from projections.documents.tables import headed
from projections.documents.text import counted, listed

HOUSE_DEFAULT = "house default"


class ShownRow(NamedTuple):
    cells: Inline[Row]
    house_default: bool
    gm_only: str = ""


class SecretPart(NamedTuple):
    gm_only: str = ""


class TableView(NamedTuple):
    name: str
    dice: str | None
    rows: list[ShownRow]
    flaws: Inline[Flaws]


class TableSummary(NamedTuple):
    name: str
    dice: str | None
    rows: int
    house_rows: int


class TableList(NamedTuple):
    tables: list[TableSummary]


def _is_replaced(table: Table, row: Row) -> bool:
    found = (table.find(key) for key in span(row["key"]) or [row["key"]])
    return not any(each and each.house_default for each in found)


def _revealed(view: View, secrets: Sequence[Row], key: str | int) -> str:
    return " ".join(view.secret(each["text"]).value for each in covering(secrets, key))


def secret_part(view: View, rolled: TableRolled) -> Answer:
    """For the GM: what is secret in the rows that came up. The roll's own step tells it in words."""
    key = rolled.card or rolled.total or 0
    return Answer(SecretPart(_revealed(view, secret_rows(view, rolled.name), key)))


def table(view: View, name: str, *, gm: bool = False) -> Answer:
    """A table's rows under their headings, with their secret parts if the GM is reading."""
    found = table_named(view, name)
    secrets = secret_rows(view, name) if gm else []
    rows = [ShownRow(row, False, _revealed(view, secrets, row["key"])) for row in found.own]
    rows += [ShownRow(row, True) for row in found.house if not _is_replaced(found, row)]
    title = f"{found.name} ({found.dice})" if found.dice else found.name
    shown = TableView(found.name, found.dice, rows, flaws_of(found))
    if found.house and not found.own:
        title += f", a {HOUSE_DEFAULT}"
    return Answer(shown, titled("table", title, _grid(shown)), *_flaw_lines(found, shown.flaws))


def _is_in_the_text(name: str, rows: Sequence[ShownRow]) -> bool:
    """As a name is, once it has been joined to its description."""
    return all(f": {row.cells[name]}: " in f": {row.cells['text']}: " for row in rows if row.cells.get(name))


def _grid(shown: TableView) -> Block:
    names = list(dict.fromkeys(["key", "text", *(name for row in shown.rows for name in row.cells)]))
    names = [name for name in names if name in ("key", "text") or not _is_in_the_text(name, shown.rows)]
    lines = [[row.cells.get(name, "") for name in names] for row in shown.rows]
    titles = [name.capitalize() for name in names]
    if shown.dice:
        titles[0] = "Roll"
    if "reversed" in names:
        titles[1] = "Normal"
    is_mixed = not all(row.house_default for row in shown.rows)
    for line, row in zip(lines, shown.rows, strict=True):
        if row.gm_only:
            line[1] += f" Secret: {row.gm_only}"
        if row.house_default and is_mixed:
            last = max(at for at, cell in enumerate(line) if cell)
            line[last] += f" ({HOUSE_DEFAULT})"
    return headed(titles, lines)


def _flaw_lines(table: Table, found: Flaws) -> list[str]:
    sentences = (
        "Gaps: no row covers {}, so that is rolled again."
        if table.rolls_again
        else "Gaps: no row covers {}.",
        "Overlaps: more than one row covers {}, and they are read together.",
        "Out of reach: the dice never give {}.",
    )
    return [sentence.format(listed(keys)) for sentence, keys in zip(sentences, found, strict=True) if keys]


def flaws(table: Table) -> Answer:
    """Where a table's rows do not fit its dice."""
    found = flaws_of(table)
    return Answer(found, *_flaw_lines(table, found))


def _contents(table: TableSummary) -> str:
    if not table.house_rows:
        return counted(table.rows, "row")
    return f"{counted(table.rows, 'row')} over a {HOUSE_DEFAULT}" if table.rows else HOUSE_DEFAULT


def tables(view: View) -> Answer:
    """The GM's own tables, and the house defaults."""
    found = [table_named(view, name) for name in table_names(view)]
    summaries = [TableSummary(each.name, each.dice, len(each.own), len(each.house)) for each in found]
    return Answer(
        TableList(summaries), lined_up((each.name, each.dice or "", _contents(each)) for each in summaries)
    )
