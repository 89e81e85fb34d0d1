"""The table's own fields on sheets, and the record of this subject's reports."""

from ledger.world.names import everyone
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer
from projections.documents.tables import Column, Table
from projections.engine.views import Reports
from projections.play.attendance import ATTENDANCE, attendance
from projections.reports.listing import Listing
from projections.reports.scope import Scope

FIELDS = (Column("name"), Column("field"), Column("text"))


def fields(scope: Scope) -> Answer:
    """The table's own fields, such as a class, as they stand."""
    scope = scope.at_its_end()
    people = [each.key for kind in ("pc", "npc") for each in everyone(scope.view, kind)]
    rows = [
        {"name": scope.name(sheet.key), "field": field, "text": text}
        for sheet in scope.view.load_each(Sheet, people)
        if sheet.fields and scope.concerns(sheet.key)
        for field, text in sheet.fields.items()
    ]
    return scope.report("Sheet fields", [Table("fields", FIELDS, rows)], if_empty="No sheet has a field.")


REPORTS = Reports(
    listings={"attendance": Listing(ATTENDANCE, attendance), "fields": Listing(FIELDS, fields)},
    routine=("character.added",),
)
