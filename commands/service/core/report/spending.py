"""`report spending`."""

from typing import Annotated

from commands.service.arguments import HOLDER
from commands.service.parameters import Argument
from commands.service.reports import report_command
from projections.documents.answer import Answer
from projections.money import reports
from projections.reports.scope import Scope


@report_command
def spending(
    scope: Scope,
    names: Annotated[
        list[str] | None, Argument("NAME", HOLDER, "Default: every PC, account and faction.")
    ] = None,
) -> Answer:
    """Income and spending by purpose."""
    return reports.spending(scope, names or scope.wanted.about)
