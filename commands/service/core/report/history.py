"""`report history`."""

from typing import Annotated

from commands.service.arguments import SUBJECT
from commands.service.core.report._subject import Undone, subject_of
from commands.service.parameters import Argument
from commands.service.reports import report_command
from projections.documents.answer import Answer
from projections.history import reports
from projections.reports.scope import Scope


@report_command
def history(
    scope: Scope, name: Annotated[str | None, Argument("NAME", SUBJECT)] = None, undone: Undone = False
) -> Answer:
    """Everything that involves someone, or a place, item, counter, clock or deck."""
    return reports.history(scope, subject_of(scope, name), undone=undone)
