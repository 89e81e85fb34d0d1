"""`seal`."""

from typing import NamedTuple

from commands.service.context import Context
from commands.service.declaring import Topic, any_player, read
from projections.documents.answer import Answer

TOPIC = Topic.HISTORY


class Length(NamedTuple):
    entries: int


@read(players=any_player)
def seal(context: Context) -> Answer:
    """The latest entry's number and hash, for the players to keep."""
    return context.sealed(Answer(Length(context.view.head.number)))
