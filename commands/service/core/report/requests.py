"""`report requests`."""

from commands.service.reports import report_command
from projections.documents.answer import Answer
from projections.reports.scope import Scope
from projections.requests import reports


@report_command
def requests(scope: Scope) -> Answer:
    """Who has asked the GM for a change, and how each was answered."""
    return reports.requests(scope)
