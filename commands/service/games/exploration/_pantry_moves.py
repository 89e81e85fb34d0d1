"""The pantry's share of `status`. It is no game, so it has no moves."""

from commands.service.context import Context
from projections.documents.answer import Answer
from projections.games.exploration import pantry


def status(context: Context) -> Answer:
    return pantry.pantries_report(context.view)
