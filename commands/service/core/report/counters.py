"""`report counters`."""

from commands.service.reports import report_command
from projections.counters import reports
from projections.documents.document import Document
from projections.reports.scope import Scope


@report_command
def counters(scope: Scope) -> Document:
    """What everyone has of each counter."""
    return reports.counters(scope)
