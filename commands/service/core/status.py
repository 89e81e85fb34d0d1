"""`status`."""

from commands.service.context import Context
from commands.service.declaring import Topic, any_player, read
from commands.service.moves import answers
from projections.report import Report
from projections.status import status as status_report

TOPIC = Topic.START


@read(players=any_player)
def status(context: Context) -> Report:
    """Where things stand: the day, what is half played, what is pending, and the purses."""
    games = [share for _, share in answers(context, "status")]
    return status_report(context.view, context.party, games, gm=context.gm)
