"""Parameters that debts, threads and schedules share."""

from typing import Annotated

from commands.service.arguments import MONEY, named
from commands.service.context import Context
from commands.service.parameters import Argument, Option, ValueType
from ledger.dues.day_parser import Day, day_after, read_day
from ledger.errors import BadInput
from ledger.world.calendar import Moment, today
from ledger.world.names import OWNERS

OWNER = named(*OWNERS)
DAY = ValueType("day", read_day)

Sum = Annotated[
    int, Argument("AMOUNT", MONEY, "Such as 12gp 5sp. A bare number is the main coin.", joined=" ")
]
DueDay = Annotated[
    Day | None,
    Option(metavar="WHEN", type=DAY, help='When it falls due: day:40, +7, "in 2 weeks" or a date.'),
]
Past = Annotated[bool, Option("--all", help="Those that are over too.")]


def late_day(context: Context) -> int | None:
    """The day that the change belongs to, if it is recorded late."""
    if not context.options.happened:
        return None
    # Only a late entry needs it.
    from ledger.play.earlier import day_of

    return day_of(context.view, Moment.read(context.options.happened))


def due_day(context: Context, typed: Day | None) -> Day | None:
    """G18: "+7" counts from the day that the entry belongs to, and nothing falls due before that."""
    if typed is None:
        return None
    now = today(context.view)
    start = late_day(context) or now
    day = day_after(context.view, start, typed.ahead) if typed.ahead else typed
    if day < start == now:
        raise BadInput(f"Day {day} is in the past: it is day {now}.")
    if day < start:
        raise BadInput(f"Day {day} is too early: this happened on day {start}.")
    return day
