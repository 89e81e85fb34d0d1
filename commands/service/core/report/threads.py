"""`report threads`."""

from commands.service.core._dues import Past
from commands.service.reports import report_command
from projections.documents.document import Document
from projections.dues import reports
from projections.reports.scope import Scope


@report_command
def threads(scope: Scope, past: Past = False) -> Document:
    """The open threads."""
    return reports.threads(scope, past=past)
