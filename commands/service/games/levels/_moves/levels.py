"""What is in progress."""

from commands.service.context import Context
from projections.games.levels import levels
from projections.report import Report


def status(context: Context) -> Report:
    return levels.status(context.view, context.gm)
