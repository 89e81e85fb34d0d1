"""`replay`."""

import re
from typing import Annotated, NamedTuple

from commands.service.arguments import is_last
from commands.service.context import Context
from commands.service.declaring import Topic, any_player, read
from commands.service.parameters import Argument, Option
from projections.documents.answer import Answer
from projections.documents.messages import as_messages
from projections.history.replays import entries_meant, replay_report

TOPIC = Topic.HISTORY


class Asked(NamedTuple):
    entry: int | None


@read(players=any_player)
def replay(
    context: Context,
    what: Annotated[
        str, Argument("WHAT", help="An entry, a range such as 41-45, day:N or session:N.")
    ] = "last",
    markdown: Annotated[bool, Option(help="As messages short enough for Discord.")] = False,
) -> Answer:
    """Tell entries step by step, with the rest of each contest, and perform them again to check them."""
    what = "".join(
        str(context.view.last_seen) if is_last(each) else each for each in re.split(r"(\w+)", what)
    )
    numbers = entries_meant(context.view, lambda: context.model, what)
    report = Answer(Asked(int(what) if what.strip().isdecimal() else None))
    report.add(replay_report(context.view, numbers, gm=context.gm))
    return as_messages(report) if markdown else report
