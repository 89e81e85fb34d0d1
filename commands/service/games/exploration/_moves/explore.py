"""What is in progress."""

from commands.service.context import Context
from projections.games.exploration import explore
from projections.report import Report


def status(context: Context) -> Report:
    return explore.status(context.view, context.gm)
