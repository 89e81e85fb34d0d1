"""`report attendance`."""

from commands.service.reports import report_command
from projections.documents.document import Document
from projections.play import attendance as reports
from projections.reports.scope import Scope


@report_command
def attendance(scope: Scope) -> Document:
    """Who came to each game session, who came late or left early, and who missed it."""
    return reports.attendance(scope)
