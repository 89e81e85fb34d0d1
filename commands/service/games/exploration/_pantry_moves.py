"""The pantry's share of `status`. It is no game, so it has no moves."""

from commands.service.context import Context
from projections.documents.report import Report
from projections.games.exploration import pantry


def status(context: Context) -> Report:
    return pantry.pantries_report(context.view)
