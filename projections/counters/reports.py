"""Counters and clocks as tables."""

from ledger.counters.clocks import clock_face
from ledger.counters.counter import Counter
from ledger.world.names import in_use
from projections.counters.counters import standings_of
from projections.documents.answer import Answer
from projections.documents.tables import Column, Kind, Table
from projections.engine.views import Reports
from projections.reports.listing import Listing
from projections.reports.scope import Scope

COUNTERS = (
    Column("counter"),
    Column("holder"),
    Column("value", Kind.NUMBER),
    Column("min", Kind.NUMBER, quiet=True),
    Column("max", Kind.NUMBER),
    Column("resets", Kind.LIST),
)
CLOCKS = (
    Column("clock"),
    Column("filled", Kind.NUMBER),
    Column("size", Kind.NUMBER),
    Column("full", Kind.FLAG),
)


def counters(scope: Scope) -> Answer:
    """--character chooses holders."""
    scope = scope.at_its_end()
    view, holders = scope.view, [scope.name(ref) for ref in scope.wanted.about]
    rows = [
        {"counter": each.name, "holder": holder, "value": has.value, "min": has.low, "max": has.high}
        | {"resets": view.load(Counter, each.key).resets}
        for each in in_use(view, "counter")
        for holder, has in standings_of(view, each.key, scope.wanted.party).items()
        if not holders or holder in holders
    ]
    return scope.report("Counters", [Table("counters", COUNTERS, rows)], if_empty="There are no counters.")


def clocks(scope: Scope) -> Answer:
    scope = scope.at_its_end()
    faces = (
        clock_face(scope.view, each.key) for each in in_use(scope.view, "clock") if scope.concerns(each.key)
    )
    rows = [{"clock": face.name} | face._asdict() for face in faces]
    return scope.report("Clocks", [Table("clocks", CLOCKS, rows)], if_empty="There are no clocks.")


REPORTS = Reports(listings={"counters": Listing(COUNTERS, counters), "clocks": Listing(CLOCKS, clocks)})
