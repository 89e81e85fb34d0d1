"""`report threads`."""

from commands.service.core._dues import Past
from commands.service.reports import report_command
from projections.reports import dues
from projections.reports.document import Document
from projections.reports.scope import Scope


@report_command
def threads(scope: Scope, past: Past = False) -> Document:
    """The open threads."""
    return dues.threads(scope, past=past)
