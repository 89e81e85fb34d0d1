"""`log`."""

from typing import Annotated

from commands.service.arguments import HOLDER, SUBJECT
from commands.service.context import Context
from commands.service.declaring import Topic, any_player, read
from commands.service.parameters import Option
from projections.documents.answer import Answer
from projections.history import log as journal

TOPIC = Topic.HISTORY


@read(players=any_player)
def log(
    context: Context,
    character: Annotated[
        list[str] | None, Option(metavar="NAME", type=HOLDER, help="Only what involves them.")
    ] = None,
    about: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            type=SUBJECT,
            help="Only what involves it: anyone, or any place, item, counter, clock or deck.",
        ),
    ] = None,
    kind: Annotated[
        str | None, Option(metavar="KIND", help="Such as pay, roll, note, persuade or persuasion.resolve.")
    ] = None,
    day: Annotated[
        str | None, Option(metavar="N[-M]", help="A game day, or a range such as 3-5 or 3-.")
    ] = None,
    session: Annotated[
        str | None, Option(metavar="N[-M]", help="A game session, or a range such as 3-5 or 3-.")
    ] = None,
    date: Annotated[
        str | None, Option(metavar="DATE", help="A real date: 2026-03-14, 2026-03, or FIRST..LAST.")
    ] = None,
    text: Annotated[str | None, Option(metavar="TEXT", help="Words in any step, in any case.")] = None,
    by: Annotated[str | None, Option("--author", metavar="NAME", help="Only what they recorded.")] = None,
    last: Annotated[int, Option("--last", "-n", metavar="N", min=1, help="How many to show.")] = 30,
    everything: Annotated[bool, Option("--all", help="Show every match.")] = False,
) -> Answer:
    """The journal, a line for each entry, latest last."""
    wanted = journal.Filter(
        (*(character or ()), *(about or ())), kind, day, session, date, text, context.party, by
    )
    view = context.view
    if view.timeline.restatement:
        # Only a read of a day or a game session needs it.
        from projections.past.hindsight import as_it_stood

        view = as_it_stood(view, gm=context.gm)
    return journal.log(view, context.model, wanted, None if everything else last, gm=context.gm)
