"""`report recap`."""

from functools import partial
from typing import Annotated

from commands.service.parameters import Argument
from commands.service.reports import report_command
from ledger.errors import BadInput
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.recap.recap import recap as recap_of
from projections.reports.scope import Scope


@partial(report_command, for_chat=True)
def recap(
    scope: Scope, number: Annotated[str | None, Argument("SESSION", help="Default: the latest.")] = None
) -> Answer:
    """The story of a game session, to paste in the group's chat."""
    if number is not None and scope.wanted.session is not None:
        raise BadInput("The game session is given twice.", say("Leave out --session."))
    # It is made to be handed on, so a seat's has none of that seat's whispers.
    scope.view.heard = dict
    return recap_of(scope if number is None else scope.narrowed(session=number))
