"""What is in progress."""

from commands.service.context import Context
from projections.games.prodigy import contest
from projections.report import Report


def status(context: Context) -> Report:
    return contest.status(context.view, context.gm)
