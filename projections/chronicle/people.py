"""The page of each character, faction and account, and the tables of the reports."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from ledger.journal.encoding import Json
from ledger.money.purse import Purse, balance_of
from ledger.world.names import Named, everyone, kind_of
from ledger.world.sheet import Sheet
from projections.chronicle.charts import Charts
from projections.chronicle.layouts import Layout, Layouts
from projections.documents.document import Column, Document, Kind, ReportTable
from projections.documents.formats import NUMERIC, for_people
from projections.documents.report import Report
from projections.documents.text import HEADING, plain
from projections.engine.failing import or_else
from projections.engine.views import cards_of, subjects
from projections.money.reports import spending
from projections.reports.catalogue import listings
from projections.reports.listing import Listing
from projections.reports.scope import Scope

KINDS = ("pc", "faction", "account", "npc")
# The timeline tells these better.
LEFT_OUT = ("contests",)
MOST_PURPOSES = 50

SheetOf = Callable[[str], Report]


def people(scope: Scope, sheet_of: SheetOf) -> list[Json]:
    layouts = Layouts(scope)
    titles = {key: title for each in subjects() for key, title in cards_of(each).portraits.items()}
    portraits: dict[str, dict[str, Layout]] = defaultdict(dict)
    for step in scope.steps(*titles):
        portraits[step.values["pc"]][titles[step.key]] = layouts.of(step)
    cast = [named for kind in KINDS for named in everyone(scope.view, kind)]
    scope.view.load_each(Sheet, (named.key for named in cast))
    scope.view.load_each(Purse, (named.key for named in cast))
    charts = Charts(scope)
    return [
        _person(scope, named, sheet_of)
        | {"chart": charts.of(named.key), "portraits": list(portraits[named.key].items())}
        for named in cast
    ]


def _person(scope: Scope, named: Named, sheet_of: SheetOf) -> Json:
    ref, kind = named.key, kind_of(named.key)
    purse = scope.coins.format(balance_of(scope.view, ref))
    lines = (
        sheet_of(ref).lines[1:]
        if kind in ("pc", "npc")
        else [f"{'Coffers' if kind == 'faction' else 'Purse'}  {purse}"]
    )
    return {
        "id": ref,
        "kind": kind,
        "name": named.name,
        "retired": named.retired,
        "purse": purse,
        "sheet": _parts(lines),
    }


def _parts(lines: Sequence[str]) -> list[tuple[str, list[list[str]]]]:
    """A sheet's lines under their headings, each cut into the cells that a terminal would line up."""
    parts: list[tuple[str, list[list[str]]]] = [("", [])]
    for line in filter(None, map(str.strip, lines)):
        if line.startswith(HEADING):
            parts.append((plain(line), []))
        else:
            parts[-1][1].append(re.split(" {2,}", line))
    return parts


def report_tables(scope: Scope, cast: Sequence[Json]) -> list[Json]:
    places = {person["name"]: at for at, person in enumerate(cast)}
    documents = [_built(scope, name, listing) for name, listing in listings().items() if name not in LEFT_OUT]
    money = spending(scope, ())
    purposes = money.tables[0]
    title = "Income and spending"
    if len(purposes.rows) > MOST_PURPOSES:
        title += f": the {MOST_PURPOSES} largest purposes"
    documents.append(
        money._replace(title=title, tables=[purposes._replace(rows=purposes.rows[:MOST_PURPOSES])])
    )
    return [_table(scope, document, places) for document in documents if document.tables[0].rows]


def _built(scope: Scope, name: str, listing: Listing) -> Document:
    def instead(apology: str) -> Document:
        return Document(name.capitalize(), [ReportTable(name, [Column("note")], [{"note": apology}])])

    return or_else(f"the report of {name}", lambda: listing.build(scope), instead)


def _table(scope: Scope, document: Document, places: dict[str, int]) -> Json:
    """`who` lists the people that each row names, on whose pages it is shown too."""
    table = document.tables[0]
    shown, cells = for_people(table, scope.coins)
    named = (
        [item for value in row.values() for item in (value if isinstance(value, list) else [value])]
        for row in table.rows
    )
    return {
        "title": document.title,
        "columns": [
            {
                "title": each.title,
                "numeric": each.kind in NUMERIC,
                "link": each.kind is Kind.ENTRY,
                "flag": each.kind is Kind.FLAG,
            }
            for each in shown
        ],
        "rows": cells,
        "who": [sorted({places[item] for item in items if item in places}) for items in named],
    }
