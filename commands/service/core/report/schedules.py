"""`report schedules`."""

from commands.service.core._dues import Past
from commands.service.reports import report_command
from projections.documents.answer import Answer
from projections.dues import reports
from projections.reports.scope import Scope


@report_command
def schedules(scope: Scope, past: Past = False) -> Answer:
    """The payments that are scheduled."""
    return reports.schedules(scope, past=past)
