"""`report items`."""

from typing import Annotated

from commands.service.parameters import Option
from commands.service.reports import report_command
from projections.documents.answer import Answer
from projections.items import reports
from projections.reports.scope import Scope


@report_command
def items(
    scope: Scope,
    moves: Annotated[bool, Option(help="Each time that something changed hands, instead.")] = False,
) -> Answer:
    """Who has what, and what it is worth."""
    return reports.moves(scope) if moves else reports.held(scope)
