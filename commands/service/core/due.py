"""`due`."""

from typing import Annotated

from commands.service.context import Context
from commands.service.declaring import Topic, any_player, read
from commands.service.parameters import Argument
from ledger.errors import within
from projections.documents.answer import Answer
from projections.documents.blocks import either
from projections.documents.text import counted
from projections.dues.due import due_lines, due_within

TOPIC = Topic.WORLD
FURTHEST = 3660


@read(players=any_player)
def due(
    context: Context, days: Annotated[int, Argument("DAYS", help="How far to look ahead.")] = 30
) -> Answer:
    """The debts, threads and payments that are overdue or soon fall due."""
    found = due_within(context.view, within(days, 0, FURTHEST, "The number of days"))
    nothing = f"Nothing is overdue, and nothing falls due within {counted(days, 'day')}."
    return Answer({"due": found}, either(due_lines(context.view, found), nothing))
