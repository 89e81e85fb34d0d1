"""`report prep`."""

from typing import Annotated

from commands.service.parameters import Option
from commands.service.reports import report_command
from ledger.errors import within
from projections.documents.answer import Answer
from projections.overviews import before_a_game as reports
from projections.reports.scope import Scope

FURTHEST = 3660


@report_command
def prep(
    scope: Scope, days: Annotated[int, Option(metavar="N", help="How far to look ahead.")] = 14
) -> Answer:
    """The page before a game: what falls due, clocks nearly full, open threads and, with --gm, secrets."""
    return reports.prep(scope, within(days, 0, FURTHEST, "The number of days"))
