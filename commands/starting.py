"""Starting a campaign, its settings, and where it stands."""

from typing import Annotated

from typer import Argument, Option

from commands.framework.arguments import NewName
from commands.framework.context import Context
from commands.framework.options import ALWAYS
from commands.framework.verbs import Kind, Noun
from ledger.world.founding import Found
from projections import world
from projections.report import Report
from projections.status import status as status_report

commands = Noun()


@commands.verb("init", Kind.CREATE, ("author", *ALWAYS))
def init(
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
) -> Report:
    """Start a campaign, in a new file named after it."""
    return context.sealed(context.do(Found(name, day, coins, party_name)))


@commands.read("status")
def status(context: Context) -> Report:
    """Where things stand: the day, what is half played, what is pending, and the purses."""
    return status_report(context.view, context.party, gm=context.gm)


house = commands.noun("house", "House rules and other settings.", default="list")


@house.change("set")
def set_(
    context: Context,
    name: Annotated[str, Argument(metavar="NAME")],
    value: Annotated[str, Argument(metavar="VALUE")],
) -> Report:
    """Change a setting, from this entry on."""
    from ledger.world.house import ChangeSetting

    return context.do(ChangeSetting(name, value))


@house.read("list")
def list_(context: Context) -> Report:
    """Every setting, with its value and choices."""
    return world.settings(context.view)
