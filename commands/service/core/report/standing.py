"""`report standing`."""

from commands.service.reports import report_command
from projections.consequences import reports
from projections.documents.document import Document
from projections.reports.scope import Scope


@report_command
def standing(scope: Scope) -> Document:
    """Each NPC's standing with the party: attempts, money, grudges and debts."""
    return reports.standing(scope)
