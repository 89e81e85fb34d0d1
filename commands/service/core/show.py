"""`show`."""

from typing import Annotated

from commands.service.arguments import EntryNumber
from commands.service.context import Context
from commands.service.declaring import Topic, any_player, read
from commands.service.parameters import Option
from projections.documents.answer import Answer
from projections.history.entry_details import in_full

TOPIC = Topic.HISTORY


@read(players=any_player)
def show(
    context: Context,
    entry: EntryNumber,
    events: Annotated[bool, Option(help="Its stored events too.")] = False,
) -> Answer:
    """One entry in full."""
    return in_full(context.view, entry, gm=context.gm, events=events)
