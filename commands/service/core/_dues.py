"""Parameters that debts, threads and schedules share."""

from typing import Annotated

from commands.service.arguments import MONEY, named
from commands.service.parameters import Argument, Option, ValueType
from ledger.dues.day_parser import Day, read_day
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
