"""Every request, as a table."""

from ledger.requests.requests import requests_of
from projections.documents.answer import Answer
from projections.documents.tables import WHEN, Column, Kind, Table
from projections.engine.views import Reports
from projections.reports.listing import Listing
from projections.reports.scope import Scope, when
from projections.requests.requests import summary

COLUMNS = (
    *WHEN,
    Column("id", Kind.NUMBER),
    Column("player"),
    Column("status"),
    Column("closed_in", Kind.NUMBER),
    Column("closed_by"),
    Column("words"),
    Column("reason"),
)


def requests(scope: Scope) -> Answer:
    view = scope.view
    asked = {each.asked_in: each for each in requests_of(view, closed=True)}
    rows = []
    for row in scope.entries("action = ?", "request.add") if asked else ():
        found = summary(view, asked[row["entry"]], may_read=scope.gm)
        closed_by = found.closed_in and view.entry(found.closed_in).header.author
        values = found._asdict() | {"closed_by": closed_by}
        rows.append(when(row) | {each.key: values[each.key] for each in COLUMNS[len(WHEN) :]})
    return scope.report("Requests", [Table("requests", COLUMNS, rows)])


REPORTS = Reports(listings={"requests": Listing(COLUMNS, requests)}, routine=("request.",))
