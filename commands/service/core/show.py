"""`show`."""

from typing import Annotated

from commands.service.arguments import ENTRY
from commands.service.context import Context
from commands.service.declaring import Topic, any_player, read
from commands.service.parameters import Argument, Option
from projections.entry_details import in_full
from projections.report import Report

TOPIC = Topic.HISTORY


@read(players=any_player)
def show(
    context: Context,
    entry: Annotated[int, Argument("ENTRY", ENTRY, "Its number, or `last`.")],
    events: Annotated[bool, Option(help="Its stored events too.")] = False,
) -> Report:
    """One entry in full."""
    return in_full(context.view, entry, gm=context.gm, events=events)
