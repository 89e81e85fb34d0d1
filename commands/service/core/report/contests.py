"""`report contests`."""

from commands.service.reports import report_command
from projections.documents.document import Document
from projections.history import reports
from projections.reports.scope import Scope


@report_command
def contests(scope: Scope) -> Document:
    """Each contest, combat, turn and journey: how it began, and where it got to."""
    return reports.contests(scope)
