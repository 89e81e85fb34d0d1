"""The page of each character, faction and account, and the tables of the reports."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from ledger.journal.encoding import Json
from ledger.money.purse import Purse, balance_of
from ledger.world.names import Named, everyone, kind_of
from ledger.world.sheet import Sheet
from projections.chronicle.charts import Charts
from projections.chronicle.layouts import Layouts
from projections.documents.answer import Answer
from projections.documents.blocks import NEXT, Section, find, labelled, without
from projections.documents.door import Door
from projections.documents.html import Html
from projections.documents.layouts import Layout
from projections.documents.spans import EntryNumber, Name, RuleId
from projections.documents.tables import Column, Kind, Table
from projections.documents.text import names_in, plain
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

SheetOf = Callable[[str], Answer]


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


class ChronicleDoor(Door):
    """An entry leads to its page, and so does anyone who has one."""

    def address(self, span: Name | EntryNumber | RuleId) -> str | None:
        if isinstance(span, Name):
            return f"#person={span.ref}" if kind_of(span.ref) in KINDS else None
        return f"#entry={span.number}" if isinstance(span, EntryNumber) else None


HTML = Html(ChronicleDoor())


def _person(scope: Scope, named: Named, sheet_of: SheetOf) -> Json:
    ref, kind = named.key, kind_of(named.key)
    purse = scope.coins.format(balance_of(scope.view, ref))
    if kind in ("pc", "npc"):
        # The page has its own heading.
        head, *rest = without(sheet_of(ref).blocks, NEXT)
        parts = [head._replace(title="") if isinstance(head, Section) else head, *rest]
    else:
        parts = [labelled([("Coffers" if kind == "faction" else "Purse", purse)])]
    return {
        "id": ref,
        "kind": kind,
        "name": named.name,
        "retired": named.retired,
        "purse": purse,
        "sheet": [HTML.blocks([part]) for part in parts],
    }


def report_tables(scope: Scope, cast: Sequence[Json]) -> list[Json]:
    places = {person["id"]: at for at, person in enumerate(cast)}
    tables = [_built(scope, name, listing) for name, listing in listings().items() if name not in LEFT_OUT]
    purposes = spending(scope, ()).tables[0]
    title = "Income and spending"
    if len(purposes.rows) > MOST_PURPOSES:
        title += f": the {MOST_PURPOSES} largest purposes"
    tables.append(purposes._replace(title=title, rows=purposes.rows[:MOST_PURPOSES]))
    return [_table(table, places) for table in tables if table.rows]


def _built(scope: Scope, name: str, listing: Listing) -> Table:
    """A report's main table, under the report's title."""

    def built() -> Table:
        report = listing.build(scope)
        whole = find(report.blocks, "report")
        return report.tables[0]._replace(title=plain(whole.title) if whole else name)

    return or_else(
        f"the report of {name}",
        built,
        lambda apology: Table(name, [Column("note")], [{"note": apology}], name.capitalize()),
    )


def _table(table: Table, places: dict[str, int]) -> Json:
    """The script shows the rows a page at a time. `who` lists the people in each, on whose pages it is shown too."""
    shown = table.shown
    rows = table.cells(shown)
    refs = ({name.ref for cell in row for name in names_in(cell)} for row in table.cells(table.columns))
    return {
        "title": table.title,
        "columns": [
            {
                "key": each.key,
                "title": each.title,
                "numeric": each.is_numeric,
                "link": each.kind is Kind.ENTRY,
                "flag": each.kind is Kind.FLAG,
            }
            for each in shown
        ],
        "rows": [list(map(HTML.text, row)) for row in rows],
        "who": [sorted(places[ref] for ref in named if ref in places) for named in refs],
    }
