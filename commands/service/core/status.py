"""`status`."""

from commands.service.context import Context
from commands.service.declaring import Topic, any_player, read
from commands.service.moves import status_of_games
from commands.service.notices import WAITS_FOR_THE_GM
from projections.documents.answer import Answer
from projections.documents.blocks import titled
from projections.overviews.status import status as status_report

TOPIC = Topic.START


@read(players=any_player)
def status(context: Context) -> Answer:
    """Where things stand: the day, what is half played, what is pending, and the purses."""
    games = status_of_games(context)
    return _any_parting(context).add(status_report(context.view, context.party, games, gm=context.gm))


def _any_parting(context: Context) -> Answer:
    if not (context.watch and (sides := context.watch.partings())):
        return Answer()
    if context.seat:
        return Answer({"notice": WAITS_FOR_THE_GM}, titled("parted", WAITS_FOR_THE_GM))
    # Only a campaign whose copies have parted needs it.
    from commands.service.partings import parted_report

    return parted_report(context.watch, sides)
