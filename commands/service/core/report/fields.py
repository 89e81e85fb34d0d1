"""`report fields`."""

from commands.service.reports import report_command
from projections.documents.document import Document
from projections.play import reports
from projections.reports.scope import Scope


@report_command
def fields(scope: Scope) -> Document:
    """The table's own fields on every sheet, such as a class."""
    return reports.fields(scope)
