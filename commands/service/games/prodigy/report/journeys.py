"""`report journeys`."""

from commands.service.reports import report_command
from projections.documents.document import Document
from projections.games.prodigy import reports
from projections.reports.scope import Scope


@report_command
def journeys(scope: Scope) -> Document:
    """Journeys, with the cards and hazards that were met."""
    return reports.journeys(scope)
