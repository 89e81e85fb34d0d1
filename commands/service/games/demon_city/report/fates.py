"""`report fates`."""

from commands.service.reports import report_command
from projections.documents.answer import Answer
from projections.games.demon_city import reports
from projections.reports.scope import Scope


@report_command
def fates(scope: Scope) -> Answer:
    """Fate cards over time: who held each, and what became of it."""
    return reports.fates(scope)
