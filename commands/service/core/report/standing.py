"""`report standing`."""

from commands.service.reports import report_command
from projections.consequences import reports
from projections.documents.answer import Answer
from projections.reports.scope import Scope


@report_command
def standing(scope: Scope) -> Answer:
    """Each NPC's standing with the party: attempts, money, grudges and debts."""
    return reports.standing(scope)
