"""`report fields`."""

from commands.service.reports import report_command
from projections.documents.answer import Answer
from projections.play import reports
from projections.reports.scope import Scope


@report_command
def fields(scope: Scope) -> Answer:
    """The table's own fields on every sheet, such as a class."""
    return reports.fields(scope)
