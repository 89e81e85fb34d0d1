"""Who has which condition."""

from projections.documents.answer import Answer
from projections.documents.tables import ENTRY, Column, Kind, Table
from projections.effects import waiting
from projections.engine.views import Reports
from projections.reports.listing import Listing
from projections.reports.scope import Scope

CONDITIONS = (
    Column("id", Kind.NUMBER),
    ENTRY,
    Column("who"),
    Column("condition"),
    Column("ends_on", Kind.NUMBER),
    Column("until"),
    Column("cause"),
)


def conditions(scope: Scope) -> Answer:
    """The filters choose by the entry that brought each one."""
    found = waiting.conditions(scope.view, waiting.in_force(scope.view, scope.wanted.party))
    rows = [each._asdict() for each in found if scope.of_any_party.admits([each.entry])]
    return scope.report("Conditions", [Table("conditions", CONDITIONS, rows)], if_empty="Nobody has one.")


REPORTS = Reports(listings={"conditions": Listing(CONDITIONS, conditions)})
