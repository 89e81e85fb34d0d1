"""`clock`."""

from typing import Annotated

from commands.service.arguments import NewName, Purpose, named
from commands.service.context import Context
from commands.service.declaring import Group, Topic, any_player
from commands.service.parameters import Argument, Option
from commands.service.renaming import PutAwayToo, add_putting_away, add_rename
from ledger.counters.clocks import NewClock, TickClock
from projections.counters.counters import clock_faces, clock_lines
from projections.documents.answer import Answer
from projections.documents.blocks import either
from projections.documents.templates import say

TOPIC = Topic.WORLD

clock = Group("Clocks, whose segments fill as trouble or a project comes closer.", default="list")


@clock.change("new", secret=True)
def new(
    context: Context,
    name: NewName,
    size: Annotated[int, Option(metavar="N", help="How many segments.", bare=True)] = 6,
) -> Answer:
    """Start a clock, with no segment filled."""
    return context.do(NewClock(name, size))


@clock.change("tick")
def tick(
    context: Context,
    name: Annotated[str, Argument("CLOCK", named("clock"))],
    segments: Annotated[int, Argument("N", min=1)] = 1,
    back: Annotated[bool, Option(help="Empty them instead.")] = False,
    purpose: Purpose = "",
) -> Answer:
    """Fill a segment, or several. It stops when it is full."""
    return context.do(TickClock(name, -segments if back else segments, purpose, context.is_late))


add_rename(clock, "clock")
add_putting_away(clock, "clock")


@clock.read("list", players=any_player)
def list_(context: Context, put_away: PutAwayToo = False) -> Answer:
    """Every clock."""
    faces = clock_faces(context.view, put_away=put_away)
    return Answer(
        {"clocks": faces}, either(clock_lines(faces), say("No clocks yet. Start one with `clock new NAME`."))
    )
