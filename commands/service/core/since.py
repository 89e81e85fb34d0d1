"""`since`."""

from typing import Annotated

from commands.service.arguments import ENTRY
from commands.service.context import Context
from commands.service.declaring import Topic, any_player, read
from commands.service.parameters import Option
from ledger.errors import BadInput
from projections.documents.answer import Answer
from projections.documents.templates import say

TOPIC = Topic.HISTORY


@read(players=any_player, shared=())
def since(
    context: Context,
    read: Annotated[
        int | None,
        Option(
            metavar="ENTRY", type=ENTRY, help="You have read up to this entry, so start after it from now on."
        ),
    ] = None,
) -> Answer:
    """What a player has missed since they were last here, and what waits for them."""
    # Help and completion load this module, and these bring in most views.
    from commands.service.bookmarks import READ, SEEN, Bookmark
    from commands.service.since import since

    if context.seat is None:
        way = "Give --as to see a player's." if context.host.local else "`log` has the latest entries."
        raise BadInput("Only a player has a place to catch up from.", say(way))
    bookmark = Bookmark(context.view, context.seat.player)
    if read is not None:
        bookmark.move_to(read, SEEN, READ)
    return since(context, context.seat, bookmark.place())[1]
