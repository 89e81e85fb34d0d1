"""What is in progress."""

from commands.service.context import Context
from projections.games.prodigy import crawl
from projections.report import Report


def status(context: Context) -> Report:
    return crawl.status(context.view, context.gm)
