"""The page of each character, faction and account, and the tables of the reports."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ledger.journal.encoding import Json
from ledger.money.purse import Purse, balance_of
from ledger.world.names import Named, everyone, kind_of
from ledger.world.sheet import Sheet
from projections.by_game import from_every_game
from projections.chronicle.charts import purse_chart
from projections.chronicle.layouts import Layout, Layouts
from projections.reports.catalogue import listings
from projections.reports.document import Document, Kind
from projections.reports.formats import NUMERIC, for_people
from projections.reports.money import spending
from projections.reports.scope import Scope

KINDS = ("pc", "faction", "account", "npc")
# The timeline tells these better.
LEFT_OUT = ("contests",)
MOST_PURPOSES = 50


def people(scope: Scope) -> list[Json]:
    layouts = Layouts(scope)
    titles = from_every_game("layouts", "PORTRAITS")
    portraits: dict[str, dict[str, Layout]] = defaultdict(dict)
    for step in scope.steps(*titles):
        portraits[step.values["pc"]][titles[step.key]] = layouts.of(step)
    cast = [named for kind in KINDS for named in everyone(scope.view, kind)]
    scope.view.load_each(Sheet, (named.key for named in cast))
    scope.view.load_each(Purse, (named.key for named in cast))
    return [_person(scope, named, portraits[named.key]) for named in cast]


def _person(scope: Scope, named: Named, portraits: Mapping[str, Layout]) -> Json:
    ref = named.key
    sheet = scope.view.load(Sheet, ref)
    skills = ", ".join(f"{name} {tier}" for name, tier in sheet.skills.items())
    facts = {"party": sheet.party and scope.name(sheet.party), **sheet.details, "skills": skills}
    return {
        "id": ref,
        "kind": kind_of(ref),
        "name": named.name,
        "retired": named.retired,
        "purse": scope.coins.format(balance_of(scope.view, ref)),
        "facts": [
            [name.replace("_", " ").capitalize(), str(value)]
            for name, value in facts.items()
            if value not in (None, "")
        ],
        "chart": purse_chart(scope, ref),
        "portraits": list(portraits.items()),
    }


def report_tables(scope: Scope, cast: Sequence[Json]) -> list[Json]:
    places = {person["name"]: at for at, person in enumerate(cast)}
    documents = [listing.build(scope) for name, listing in listings().items() if name not in LEFT_OUT]
    money = spending(scope, ())
    purposes = money.tables[0]
    title = "Income and spending"
    if len(purposes.rows) > MOST_PURPOSES:
        title += f": the {MOST_PURPOSES} largest purposes"
    documents.append(
        money._replace(title=title, tables=[purposes._replace(rows=purposes.rows[:MOST_PURPOSES])])
    )
    return [_table(scope, document, places) for document in documents if document.tables[0].rows]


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
            {"title": each.title, "numeric": each.kind in NUMERIC, "link": each.kind is Kind.ENTRY}
            for each in shown
        ],
        "rows": cells,
        "who": [sorted({places[item] for item in items if item in places}) for items in named],
    }
