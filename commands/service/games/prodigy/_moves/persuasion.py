"""What is in progress."""

from commands.service.context import Context
from projections.games.prodigy import persuasion
from projections.report import Report


def status(context: Context) -> Report:
    return persuasion.status(context.view, context.gm)
