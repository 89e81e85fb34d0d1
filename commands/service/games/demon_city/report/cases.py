"""`report cases`."""

from commands.service.reports import report_command
from projections.documents.answer import Answer
from projections.games.demon_city import reports
from projections.reports.scope import Scope


@report_command
def cases(scope: Scope) -> Answer:
    """Demon City's cases: throws, combats, defeats and claims."""
    return reports.cases(scope)
