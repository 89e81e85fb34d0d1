"""Lookup tables, with each house default labelled."""

from ledger.engine.view import View
from ledger.tables.rows import Row, span
from ledger.tables.table import Table, table_named, table_names
from projections.report import Report
from projections.text import columns, counted, heading

HOUSE_DEFAULT = "house default"


def _is_replaced(table: Table, row: Row) -> bool:
    found = (table.find(key) for key in span(row["key"]) or [row["key"]])
    return not any(each and each.house_default for each in found)


def table(view: View, name: str) -> Report:
    found = table_named(view, name)
    rows = [(row, False) for row in found.own] + [
        (row, True) for row in found.house if not _is_replaced(found, row)
    ]
    extras = list(dict.fromkeys(column for row, _ in rows for column in row if column not in ("key", "text")))
    lines = columns(
        (
            (
                row["key"],
                *(row.get(extra, "") for extra in extras),
                row["text"] + f" ({HOUSE_DEFAULT})" * house,
            )
            for row, house in rows
        ),
        indent="  ",
    )
    data = {
        "name": found.name,
        "dice": found.dice,
        "rows": [{**row, "house_default": house} for row, house in rows],
    }
    return Report(data, [heading(found.name + (f" ({found.dice})" if found.dice else "")), *lines])


def tables(view: View) -> Report:
    found = [table_named(view, name) for name in table_names(view)]
    data = [
        {"name": each.name, "dice": each.dice, "rows": len(each.own), "house_rows": len(each.house)}
        for each in found
    ]
    rows = (
        (
            each.name,
            each.dice or "",
            " over a ".join(
                [counted(len(each.own), "row")] * bool(each.own) + [HOUSE_DEFAULT] * bool(each.house)
            ),
        )
        for each in found
    )
    return Report(
        {"tables": data}, columns(rows) or ["No tables yet. Bring one in with `campaign import table`."]
    )
