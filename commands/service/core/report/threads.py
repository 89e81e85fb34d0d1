"""`report threads`."""

from commands.service.core._dues import Past
from commands.service.reports import report_command
from projections.documents.answer import Answer
from projections.dues import reports
from projections.reports.scope import Scope


@report_command
def threads(scope: Scope, past: Past = False) -> Answer:
    """The open threads."""
    return reports.threads(scope, past=past)
