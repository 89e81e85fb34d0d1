"""What is in progress."""

from commands.service.context import Context
from projections.games.factions import faction
from projections.report import Report


def status(context: Context) -> Report:
    return faction.status(context.view, context.gm)
