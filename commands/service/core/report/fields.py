"""`report fields`."""

from commands.service.reports import report_command
from projections.reports import people as reports
from projections.reports.document import Document
from projections.reports.scope import Scope


@report_command
def fields(scope: Scope) -> Document:
    """The table's own fields on every sheet, such as a class."""
    return reports.fields(scope)
