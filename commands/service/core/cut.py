"""`cut`."""

from typing import Annotated

from commands.service.context import Context
from commands.service.declaring import Topic, any_player, change
from commands.service.parameters import Argument
from ledger.chance.cut import Cut
from projections.documents.answer import Answer

TOPIC = Topic.CHANCE


@change(players=any_player)
def cut(context: Context, words: Annotated[str, Argument("WORDS", joined=" ")]) -> Answer:
    """Mix a player's words into every later draw and roll, and print a seal. This cannot be undone."""
    return context.sealed(context.do(Cut(words)))
