"""`report coffers`."""

from commands.service.reports import report_command
from projections.games.factions import reports
from projections.reports.document import Document
from projections.reports.scope import Scope


@report_command
def coffers(scope: Scope) -> Document:
    """Each faction's dues, antes and balance."""
    return reports.coffers(scope)
