"""`note`."""

from typing import Annotated

from commands.service.arguments import HOLDER
from commands.service.context import Context
from commands.service.declaring import Topic, any_player, change
from commands.service.parameters import Argument, Option
from ledger.engine.action import Hidden
from ledger.world.notes import WriteNote
from projections.report import Report

TOPIC = Topic.WORLD


@change(players=any_player)
def note(
    context: Context,
    text: Annotated[str, Argument("TEXT", joined=" ")],
    secret: Annotated[bool, Option(help="Show it only with --gm.", gm_only=True)] = False,
    about: Annotated[
        list[str] | None, Option(metavar="NAME", type=HOLDER, help="Whom it concerns. This is never secret.")
    ] = None,
) -> Report:
    """Write a note into the record."""
    return context.do(WriteNote(Hidden(text) if secret else text, tuple(about or ())))
