"""`report clocks`."""

from commands.service.reports import report_command
from projections.counters import reports
from projections.documents.document import Document
from projections.reports.scope import Scope


@report_command
def clocks(scope: Scope) -> Document:
    """How full each clock is."""
    return reports.clocks(scope)
