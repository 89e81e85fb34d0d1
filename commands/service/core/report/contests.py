"""`report contests`."""

from commands.service.reports import report_command
from projections.documents.answer import Answer
from projections.history import reports
from projections.reports.scope import Scope


@report_command
def contests(scope: Scope) -> Answer:
    """Each contest, combat, turn and journey: how it began, and where it got to."""
    return reports.contests(scope)
