"""`report consequences`."""

from typing import Annotated

from commands.service.parameters import Option
from commands.service.reports import report_command
from projections.consequences import reports
from projections.documents.answer import Answer
from projections.reports.scope import Scope


@report_command
def consequences(
    scope: Scope, everything: Annotated[bool, Option("--all", help="Those that are over too.")] = False
) -> Answer:
    """Pending consequences."""
    return reports.consequences(scope, past=everything)
