"""`report assets`."""

from commands.service.reports import report_command
from projections.documents.answer import Answer
from projections.games.factions import reports
from projections.reports.scope import Scope


@report_command
def assets(scope: Scope) -> Answer:
    """Every Asset that a side holds or has held."""
    return reports.assets(scope)
