"""`report turns`."""

from commands.service.reports import report_command
from projections.documents.answer import Answer
from projections.games.factions import reports
from projections.reports.scope import Scope


@report_command
def turns(scope: Scope) -> Answer:
    """Faction turns: the ante, the tricks, the Trumps and what was Assumed."""
    return reports.turns(scope)
