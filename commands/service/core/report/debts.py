"""`report debts`."""

from commands.service.core._dues import Past
from commands.service.reports import report_command
from projections.documents.answer import Answer
from projections.dues import reports
from projections.reports.scope import Scope


@report_command
def debts(scope: Scope, past: Past = False) -> Answer:
    """All that is owed."""
    return reports.debts(scope, past=past)
