"""`report asset`."""

from typing import Annotated

from commands.service.arguments import names_of
from commands.service.parameters import Argument
from commands.service.reports import report_command
from projections.documents.answer import Answer
from projections.games.factions import reports
from projections.reports.scope import Scope


@report_command
def asset(scope: Scope, name: Annotated[str, Argument("NAME", names_of("asset"))]) -> Answer:
    """The life of one Asset."""
    return reports.life_of_asset(scope, name)
