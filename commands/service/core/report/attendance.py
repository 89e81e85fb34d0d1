"""`report attendance`."""

from commands.service.reports import report_command
from projections.documents.answer import Answer
from projections.play import attendance as reports
from projections.reports.scope import Scope


@report_command
def attendance(scope: Scope) -> Answer:
    """Who came to each game session, who came late or left early, and who missed it."""
    return reports.attendance(scope)
