"""`counter`."""

from collections.abc import Mapping
from typing import Annotated, Any

from commands.service.actors import NotAllowed, Seat
from commands.service.arguments import NewName, Purpose, named, names_of
from commands.service.context import Context
from commands.service.declaring import Group, Topic, any_player
from commands.service.parameters import Argument, Option, ValueType
from commands.service.renaming import PutAwayToo, add_putting_away, add_rename
from ledger.counters.actions import (
    AddToCounter,
    ChangeCounter,
    NewCounter,
    SetCounter,
    SpendCounter,
)
from ledger.counters.counter import CHARACTER, PARTY, SCOPES, THINGS, Counter, holders_of
from ledger.errors import BadInput, Remedies, choose
from ledger.folding import fold
from ledger.items.item import owner_of
from ledger.world.names import PEOPLE, WORLD, Named, bearer_of, find, kind_of, name_of
from ledger.world.sheet import members
from projections.counters import counters as views
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.documents.text import Words, listed

TOPIC = Topic.MONEY
Name = Annotated[str, Argument("COUNTER", named("counter"))]
Number = Annotated[int, Argument("N")]
Whose = Annotated[
    list[str] | None, Argument("NAME", names_of(*PEOPLE, *THINGS), "Whose. Default: each PC who is present.")
]
SCOPE = ValueType("holder", lambda _, typed: choose(typed, SCOPES, "kind of holder"), lambda _: list(SCOPES))
TERMS = ("start", "max", "reset")
TERM = ValueType("term", lambda _, typed: choose(typed, TERMS, "term"), lambda _: TERMS)
Start = Annotated[int | None, Option(metavar="N", help="What everyone has at first, and after a reset.")]
Most = Annotated[int | None, Option("--max", metavar="N", help="The most that anyone can have.")]
Least = Option("--min", metavar="N", help="The least that anyone can have.")
Resets = Annotated[
    list[str] | None,
    Option(metavar="WHEN", help="When it returns to its start: day, session, or a word such as rest."),
]

counter = Group("Numbers to keep, such as XP, hit points and a wand's charges.", default="list")


def _holders(context: Context, ref: str, typed: list[str] | None) -> tuple[str, ...]:
    scope = context.view.load(Counter, ref).scope
    if typed:
        among = holders_of(context.view, ref) if scope in THINGS else ()
        return tuple(find(context.view, name, *SCOPES[scope], among=among) for name in typed)
    if scope in THINGS:
        raise BadInput(f"Each {scope} has its own {name_of(context.view, ref)}.", f"Say which {scope}.")
    if scope == CHARACTER:
        return (
            (_own_pc(context, context.speaker),)
            if context.speaker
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
    if context.is_locked(arguments["name"]):
        name = name_of(context.view, arguments["name"])
        raise NotAllowed(
            f"Only the GM and its rule file can change {name}.",
            "Make one of the file's moves, or ask the GM.",
        )
    for holder in _holders(context, arguments["name"], arguments["whose"]):
        holder = owner_of(context.view, holder)
        if kind_of(holder) == PARTY:
            context.require_member(holder)
        else:
            context.require_own(holder)


@counter.change("new")
def new(
    context: Context,
    name: NewName,
    start: Start = None,
    low: Annotated[int, Least] = 0,
    high: Most = None,
    reset: Resets = None,
    of: Annotated[
        str,
        Option(
            metavar="WHOM",
            type=SCOPE,
            help="character (the default), party, world, item, account, place or faction.",
        ),
    ] = CHARACTER,
) -> Answer:
    """Make a counter, which each character then has."""
    return context.do(NewCounter(name, of, start or 0, low, high, tuple(reset or ()), start == 0))


@counter.change("change")
def change(
    context: Context,
    name: Name,
    start: Start = None,
    low: Annotated[int | None, Least] = None,
    high: Most = None,
    reset: Resets = None,
    clear: Annotated[
        list[str] | None,
        Option(metavar="TERM", type=TERM, help="What it is to do without: start, max or reset."),
    ] = None,
) -> Answer:
    """Change a counter's bounds, start or resets. Each keeps what they have, as far as the bounds allow."""
    return context.do(
        ChangeCounter(name, start, low, high, tuple(reset) if reset else None, tuple(clear or ()))
    )


@counter.change("add")
def add(context: Context, name: Name, amount: Number, whose: Whose = None, purpose: Purpose = "") -> Answer:
    """Give each the whole amount. It stops at the maximum, and a negative one at the minimum."""
    return context.do(AddToCounter(name, amount, _holders(context, name, whose), purpose, context.is_late))


@counter.change("spend", players=_own_counter)
def spend(context: Context, name: Name, amount: Number, whose: Whose = None, purpose: Purpose = "") -> Answer:
    """Take the amount from each. More than someone has is refused."""
    return context.do(SpendCounter(name, amount, _holders(context, name, whose), purpose, context.is_late))


@counter.change("set")
def set_(
    context: Context,
    name: Name,
    value: Number,
    whose: Whose = None,
    high: Annotated[
        int | None,
        Option(
            "--max",
            metavar="N",
            help="Their own maximum. A reset returns them to it, if no start was stated.",
        ),
    ] = None,
    purpose: Purpose = "",
) -> Answer:
    """Say what someone has."""
    return context.do(SetCounter(name, value, _holders(context, name, whose), high, purpose, context.is_late))


@counter.change("reset")
def reset(
    context: Context,
    what: Annotated[str, Argument("WHAT", names_of("counter"), "A word such as rest, or one counter.")],
    whose: Annotated[
        list[str] | None, Argument("NAME", names_of(*PEOPLE, *THINGS), "Whose. Default: everyone's.")
    ] = None,
) -> Answer:
    """Return counters to their start, and end the conditions that last until that word."""
    # No other command on counters needs these.
    from ledger.effects.waiting import until_word
    from ledger.play.resting import ResetCounters, reset_words

    view, word = context.view, fold(what)
    on_the_word = reset_words(view).get(word)
    if on_the_word is None and until_word(view, word) and not bearer_of(view, what, "counter"):
        on_the_word = []
    refs = [context.find(what, "counter")] if on_the_word is None else on_the_word
    things = {view.load(Counter, ref).scope for ref in refs}.intersection(THINGS)
    holders = [
        find(view, name, *PEOPLE, *sorted(things), prefer=lambda ref: kind_of(ref) in PEOPLE)
        for name in whose or ()
    ] or (members(view, context.party) if context.party else [])
    return context.do(
        ResetCounters(tuple(refs), tuple(holders), "" if on_the_word is None else word, context.is_late)
    )


add_rename(counter, "counter")
add_putting_away(counter, "counter")


@counter.read("show", players=any_player)
def show(context: Context, name: Name) -> Answer:
    """What everyone has of one counter."""
    return views.counter(context.view, name, context.party)


@counter.read("list", players=any_player)
def list_(context: Context, put_away: PutAwayToo = False) -> Answer:
    """Every counter."""
    return views.counters(context.view, context.party, put_away=put_away)


def _spend_rest(left: int, counter: str, who: str) -> Words:
    if not left:
        return "There is none left to spend."
    return say("`counter spend {} {} {}` takes all that is left.", counter, left, who)


REMEDIES: Remedies = {
    "counter.change_something": "Give --start, --min, --max, --reset or --clear.",
    "counter.spend_rest": _spend_rest,
}
