"""What is in progress."""

from commands.service.context import Context
from projections.games.demon_city import horror
from projections.report import Report


def status(context: Context) -> Report:
    return horror.status(context.view, context.gm)
