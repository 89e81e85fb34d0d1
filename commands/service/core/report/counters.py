"""`report counters`."""

from commands.service.reports import report_command
from projections.counters import reports
from projections.documents.answer import Answer
from projections.reports.scope import Scope


@report_command
def counters(scope: Scope) -> Answer:
    """What everyone has of each counter."""
    return reports.counters(scope)
