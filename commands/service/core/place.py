"""`place`."""

from typing import Annotated

from commands.service.arguments import MONEY, NewName, named
from commands.service.context import Context
from commands.service.declaring import Group, Topic, any_player
from commands.service.parameters import Argument, Option
from commands.service.renaming import add_rename
from ledger.world.travel import AddPlace, EnterPlace, PricePlace
from projections.documents.answer import Answer
from projections.overviews.dossier import dossier
from projections.world import places

TOPIC = Topic.WORLD
Place = Annotated[str, Argument("NAME", named("place"))]
DAY_RATE = Option(
    metavar="AMOUNT", type=MONEY, help="A day's wage there, on which bribes and debts are based."
)

place = Group("Places and their day rates.", default="list")


@place.change("add", secret=True)
def add(context: Context, name: NewName, day_rate: Annotated[int | None, DAY_RATE] = None) -> Answer:
    """Add a place. Parties start in the first one."""
    return context.do(AddPlace(name, day_rate))


@place.change("set")
def set_(context: Context, name: Place, day_rate: Annotated[int, DAY_RATE]) -> Answer:
    """Change a place's day rate."""
    return context.do(PricePlace(name, day_rate))


@place.change("enter")
def enter(context: Context, name: Place) -> Answer:
    """Move the party to a place."""
    return context.do(EnterPlace(name))


add_rename(place, "place")


@place.read("show", players=any_player)
def show(context: Context, name: Place) -> Answer:
    """A place's day rate, things, debts, threads, notes and latest visits."""
    return places.place(context.view, name).add(dossier(context.view, context.model, name, gm=context.gm))


@place.read("list", players=any_player)
def list_(context: Context) -> Answer:
    """Each place, and who is there."""
    return places.places(context.view)
