"""`report assets`."""

from commands.service.reports import report_command
from projections.documents.document import Document
from projections.games.factions import reports
from projections.reports.scope import Scope


@report_command
def assets(scope: Scope) -> Document:
    """Every Asset that a side holds or has held."""
    return reports.assets(scope)
