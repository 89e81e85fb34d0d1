"""`report coffers`."""

from commands.service.reports import report_command
from projections.documents.answer import Answer
from projections.games.factions import reports
from projections.reports.scope import Scope


@report_command
def coffers(scope: Scope) -> Answer:
    """Each faction's dues, antes and balance."""
    return reports.coffers(scope)
