"""`report jobs`."""

from commands.service.reports import report_command
from projections.documents.answer import Answer
from projections.games.exploration import reports
from projections.reports.scope import Scope


@report_command
def jobs(scope: Scope) -> Answer:
    """Exploration jobs: what each needed, and what it brought in."""
    return reports.jobs(scope)
