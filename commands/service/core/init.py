"""`init`."""

from typing import Annotated

from commands.service.arguments import NewName
from commands.service.context import Context
from commands.service.declaring import Command, Kind, Topic
from commands.service.parameters import Option
from ledger.play.founding import Found
from ledger.world.settings import APPLIED
from projections.documents.answer import Answer

TOPIC = Topic.START


def _found(
    context: Context,
    name: NewName,
    day: Annotated[
        int, Option(metavar="N", help="The game day, for a campaign that is already running.")
    ] = 1,
    coins: Annotated[
        str,
        Option(
            metavar="COINAGE",
            help='standard, dcc, 5e, decimal, or your own: "crown=240 shilling=12 penny=1".',
        ),
    ] = "standard",
    party_name: Annotated[
        str, Option("--party", metavar="NAME", help="The first party's name.")
    ] = "The party",
) -> Answer:
    """Start a campaign, in a new file named after it."""
    return context.sealed(context.do(Found(name, day, coins, party_name, APPLIED)))


init = Command(_found, Kind.CREATE, ["author"])
