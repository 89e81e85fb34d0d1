"""`report clocks`."""

from commands.service.reports import report_command
from projections.counters import reports
from projections.documents.answer import Answer
from projections.reports.scope import Scope


@report_command
def clocks(scope: Scope) -> Answer:
    """How full each clock is."""
    return reports.clocks(scope)
