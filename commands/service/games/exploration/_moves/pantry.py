"""What is in progress."""

from commands.service.context import Context
from projections.games.exploration import pantry
from projections.report import Report


def status(context: Context) -> Report:
    return pantry.status(context.view, context.gm)
