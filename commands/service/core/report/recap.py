"""`report recap`."""

from typing import Annotated

from commands.service.parameters import Argument
from commands.service.reports import report_command
from ledger.errors import BadInput
from projections.documents.document import Document
from projections.recap.recap import recap as recap_of
from projections.reports.scope import Scope


@report_command
def recap(
    scope: Scope, number: Annotated[str | None, Argument("SESSION", help="Default: the latest.")] = None
) -> Document:
    """The story of a game session, to paste in the group's chat."""
    if number is not None and scope.wanted.session is not None:
        raise BadInput("The game session is given twice.", "Leave out --session.")
    return recap_of(scope if number is None else scope.narrowed(session=number))
