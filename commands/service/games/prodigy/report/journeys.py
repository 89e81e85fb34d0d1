"""`report journeys`."""

from commands.service.reports import report_command
from projections.documents.answer import Answer
from projections.games.prodigy import reports
from projections.reports.scope import Scope


@report_command
def journeys(scope: Scope) -> Answer:
    """Journeys, with the cards and hazards that were met."""
    return reports.journeys(scope)
