"""`counter`."""

from collections.abc import Mapping
from typing import Annotated, Any

from commands.service.actors import Seat
from commands.service.arguments import PERSON, NewName, Purpose, named, names_of
from commands.service.context import Context
from commands.service.declaring import Group, Topic, any_player
from commands.service.parameters import Argument, Option, ValueType
from commands.service.renaming import add_rename
from ledger.counters.actions import (
    AddToCounter,
    NewCounter,
    ResetCounters,
    SetCounter,
    SpendCounter,
    reset_words,
)
from ledger.counters.counter import CHARACTER, PARTY, SCOPES, Counter
from ledger.errors import BadInput, Remedies, choose
from ledger.folding import fold
from ledger.world.names import PEOPLE, WORLD, Named, kind_of
from ledger.world.sheet import members
from projections.counters import counters as views
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.documents.text import Words, listed

TOPIC = Topic.MONEY
Name = Annotated[str, Argument("COUNTER", named("counter"))]
Number = Annotated[int, Argument("N")]
Whose = Annotated[
    list[str] | None, Argument("NAME", names_of(*PEOPLE), "Whose. Default: each PC who is present.")
]
SCOPE = ValueType("holder", lambda _, typed: choose(typed, SCOPES, "kind of holder"), lambda _: list(SCOPES))

counter = Group("Numbers to keep, such as XP, hit points and arrows.", default="list")


def _holders(context: Context, ref: str, typed: list[str] | None) -> tuple[str, ...]:
    scope = context.view.load(Counter, ref).scope
    if typed:
        return tuple(context.find(name, *SCOPES[scope]) for name in typed)
    if scope == CHARACTER:
        return (
            (_own_pc(context, context.seat),)
            if context.seat
            else tuple(context.pcs_present(context.party_to_receive()))
        )
    return (context.party_to_receive() if scope == PARTY else WORLD,)


def _own_pc(context: Context, seat: Seat) -> str:
    """The one that a player means when they name nobody."""
    pcs = context.view.load_each(Named, seat.pcs)
    playing = [each for each in pcs if not each.retired] or pcs
    if len(playing) > 1:
        raise BadInput(f"{seat.player} plays {listed(each.name for each in playing)}.", "Say whose it is.")
    return playing[0].key


def _own_counter(context: Context, arguments: Mapping[str, Any]) -> None:
    for holder in _holders(context, arguments["name"], arguments["whose"]):
        if kind_of(holder) == PARTY:
            context.require_member(holder)
        else:
            context.require_own(holder)


@counter.change("new")
def new(
    context: Context,
    name: NewName,
    start: Annotated[int, Option(metavar="N", help="What everyone has at first.")] = 0,
    low: Annotated[int, Option("--min", metavar="N", help="The least that anyone can have.")] = 0,
    high: Annotated[int | None, Option("--max", metavar="N", help="The most that anyone can have.")] = None,
    reset: Annotated[
        list[str] | None,
        Option(
            metavar="WHEN",
            help="When it returns to its start: day, session, or a word such as rest.",
        ),
    ] = None,
    of: Annotated[
        str, Option(metavar="WHOM", type=SCOPE, help="character (the default), party or world.")
    ] = CHARACTER,
) -> Answer:
    """Make a counter, which each character then has."""
    return context.do(NewCounter(name, of, start, low, high, tuple(reset or ())))


@counter.change("add")
def add(context: Context, name: Name, amount: Number, whose: Whose = None, purpose: Purpose = "") -> Answer:
    """Give each the whole amount. It stops at the maximum."""
    return context.do(AddToCounter(name, amount, _holders(context, name, whose), purpose))


@counter.change("spend", players=_own_counter)
def spend(context: Context, name: Name, amount: Number, whose: Whose = None, purpose: Purpose = "") -> Answer:
    """Take the amount from each. More than someone has is refused."""
    return context.do(SpendCounter(name, amount, _holders(context, name, whose), purpose))


@counter.change("set")
def set_(
    context: Context,
    name: Name,
    value: Number,
    whose: Whose = None,
    high: Annotated[
        int | None,
        Option("--max", metavar="N", help="Their own maximum, which a reset then returns them to."),
    ] = None,
    purpose: Purpose = "",
) -> Answer:
    """Say what someone has."""
    return context.do(SetCounter(name, value, _holders(context, name, whose), high, purpose))


@counter.change("reset")
def reset(
    context: Context,
    what: Annotated[str, Argument("WHAT", names_of("counter"), "A word such as rest, or one counter.")],
    whose: Annotated[list[str] | None, Argument("NAME", PERSON, "Whose. Default: everyone's.")] = None,
) -> Answer:
    """Return counters to their start."""
    holders = tuple(whose or (members(context.view, context.party) if context.party else ()))
    if on_the_word := reset_words(context.view).get(fold(what)):
        return context.do(ResetCounters(tuple(on_the_word), holders, fold(what)))
    return context.do(ResetCounters((context.find(what, "counter"),), holders))


add_rename(counter, "counter")


@counter.read("show", players=any_player)
def show(context: Context, name: Name) -> Answer:
    """What everyone has of one counter."""
    return views.counter(context.view, name, context.party)


@counter.read("list", players=any_player)
def list_(context: Context) -> Answer:
    """Every counter."""
    return views.counters(context.view, context.party)


def _spend_rest(left: int, counter: str, who: str) -> Words:
    if not left:
        return "There is none left to spend."
    return say("`counter spend {} {} {}` takes all that is left.", counter, left, who)


REMEDIES: Remedies = {
    "counter.spend_rest": _spend_rest,
}
