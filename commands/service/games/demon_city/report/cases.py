"""`report cases`."""

from commands.service.reports import report_command
from projections.documents.document import Document
from projections.games.demon_city import reports
from projections.reports.scope import Scope


@report_command
def cases(scope: Scope) -> Document:
    """Demon City's cases: throws, combats, defeats and claims."""
    return reports.cases(scope)
