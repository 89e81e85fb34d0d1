"""Lookup tables, with each house default labelled."""

from ledger.engine.view import View
from ledger.tables.coverage import flaws_of
from ledger.tables.rows import Row, span
from ledger.tables.table import Table, table_named, table_names
from projections.report import Report
from projections.text import columns, counted, heading, listed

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
    title = heading(found.name + (f" ({found.dice})" if found.dice else ""))
    return Report(data, [title, *lines]).add(flaws(found))


def flaws(table: Table) -> Report:
    found = flaws_of(table)
    sentences = (
        "Gaps: no row covers {}.",
        "Overlaps: more than one row covers {}, and they are read together.",
        "Out of reach: the dice never give {}.",
    )
    lines = (sentence.format(listed(keys)) for sentence, keys in zip(sentences, found, strict=True) if keys)
    return Report(found._asdict(), lines)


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
