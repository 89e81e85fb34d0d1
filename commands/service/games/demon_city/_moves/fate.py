"""What is in progress."""

from commands.service.context import Context
from projections.games.demon_city import fate
from projections.report import Report


def status(context: Context) -> Report:
    return fate.status(context.view, context.gm)
