"""`item`."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from commands.formats.counts import counted_thing
from commands.service.arguments import HOLDER, MONEY, Purpose, named, names_of
from commands.service.context import Context, Yielding
from commands.service.declaring import Group, Topic, any_player
from commands.service.parameters import Argument, Option
from commands.service.renaming import add_rename
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedies, Remedy
from ledger.folding import fold
from ledger.items.actions import AddItem, BuyItem, DescribeItem, GiveItem, Moved, SellItem, UseItem
from ledger.items.item import (
    ITEM,
    Item,
    around,
    carried_by,
    containers,
    count_carried,
    count_held,
    holdings_of,
    item_called,
    owner_of,
    why_one_of_a_kind,
)
from ledger.world.names import OWNERS, WORLD, bearer_of, everyone, find, kind_of, name_of
from projections.documents.answer import Answer
from projections.documents.spans import Blank
from projections.documents.templates import say
from projections.documents.text import listed
from projections.money.purses import purses_now

TOPIC = Topic.MONEY


def _holder(view: View, typed: str) -> str:
    """An item is meant only by its whole name, unless it holds something. A slip must not pack things away."""
    if item_called(view, typed) or typed.startswith(f"{ITEM}:"):
        return find(view, typed, *OWNERS, ITEM, prefer=lambda ref: kind_of(ref) != ITEM)
    try:
        return find(view, typed, *OWNERS)
    except BadInput:
        fitting = [ref for ref in containers(view) if f" {fold(typed)}" in f" {fold(name_of(view, ref))}"]
        if (
            len(fitting) != 1
            or not fold(typed)
            or any(f" {fold(typed)}" in f" {fold(it.name)}" for it in everyone(view, *OWNERS))
        ):
            raise
        return fitting[0]


OWNER = names_of(*OWNERS, ITEM)._replace(read=_holder)
Known = Annotated[str, Argument("ITEM", named(ITEM))]
# The command finds it, since whose it is helps to tell which is meant.
Typed = Annotated[str, Argument("ITEM", names_of(ITEM))]
Count = Annotated[int | None, Option(metavar="N", min=1, help="How many. Default: 1.", bare=True)]
All = Annotated[bool, Option("--all", help="All that they have of it.")]
From = Annotated[
    str | None,
    Option("--from", metavar="HOLDER", type=OWNER, help="Whose. Default: the only one who has it."),
]
Value = Annotated[int | None, Option(metavar="AMOUNT", type=MONEY, help="What one is worth.")]
Note = Annotated[str | None, Option(metavar="TEXT", help="What everyone may know of it.")]
Price = Annotated[
    int | None, Option(metavar="AMOUNT", type=MONEY, help="For the whole lot. Default: what it is worth.")
]
Purse = Annotated[
    str | None,
    Option(metavar="NAME", type=HOLDER, help="Whose money it is, if not theirs. A party has none."),
]

item = Group("Things, and who has them.", default="list")


def _held(context: Context, typed: str, origin: str | None, to: str | None = None) -> tuple[str, str]:
    """The item that is meant, and who or what holds it. A player means their own PCs' before anyone else's."""
    view = context.view
    own = [origin] if origin else context.speaker.pcs if context.speaker else None

    def holders(ref: str) -> list[str]:
        found = (each.holder for each in holdings_of(view, ref))
        return [each for each in found if own is None or not set(own).isdisjoint(around(view, each))]

    if own is None:
        ref = find(view, typed, ITEM, prefer=lambda ref: bool(holders(ref)))
    else:
        ref = item_called(view, typed) or find(
            view, typed, ITEM, among=[each.item for holder in own for each in carried_by(view, holder)]
        )
    found = holders(ref) or ([origin] if origin else [each.holder for each in holdings_of(view, ref)][:1])
    name, owners = name_of(view, ref), list(dict.fromkeys(origin or owner_of(view, each) for each in found))
    if not found:
        raise Refused("G12", f"Nobody has {name}.", Remedy("item.short", item=name, who=Blank("HOLDER")))
    if len(owners) > 1:
        whose = listed(name_of(view, holder) for holder in owners)
        raise BadInput(f"{whose} each have {name}.", Remedy("item.say_whose"))
    # Of several places about one owner, the action takes the loose ones first.
    found = [each for each in found if each != to] or found
    if len(found) > 1 and to == owners[0]:
        raise BadInput(
            f"{listed(name_of(view, each) for each in found)} each hold {name}.", Remedy("item.say_whose")
        )
    return ref, found[0] if len(found) == 1 else owners[0]


def _check_stocked(view: View, seller: str, typed: str) -> None:
    """A shopkeeper's wares are seldom recorded before someone wants them."""
    stock = (name_of(view, each.item) for each in carried_by(view, seller))
    if not item_called(view, typed) and not any(fold(typed) in fold(name) for name in stock):
        who = name_of(view, seller)
        raise Refused("G12", f"{who} has no {typed}.", Remedy("item.not_stocked", item=typed, who=who))


def _own_item(context: Context, arguments: Mapping[str, Any]) -> None:
    context.require_own(owner_of(context.view, _held(context, arguments["name"], arguments["origin"])[1]))


def _check_not_a_supply(view: View, container: str) -> None:
    """Filling it would make it one of a kind, and nobody could then get what a rule file hands out or uses up."""
    # Only a campaign with a rule file needs this.
    from ledger.rules.book import rule_files

    name = name_of(view, container)
    step = re.compile(rf"""item (?:add|buy|use) \\?['"]?{re.escape(name)}(?:\\?['"]| --| [{{0-9])""", re.I)
    for file in rule_files(view):
        if step.search(file.text) and not why_one_of_a_kind(view, container):
            raise Refused(
                "G11", f"The rule file {file.key} deals in {name}, so only the GM can put things in it."
            )


def _how_many(view: View, ref: str, holder: str, count: int | None, everything: bool, to: str = WORLD) -> int:
    if everything and count is not None:
        raise BadInput(say("Give --count or --all, not both."))
    # With none at all, the refusal is then that they have none.
    there_already = count_held(view, to, ref) if holder in around(view, to)[1:] else 0
    return max(count_carried(view, holder, ref) - there_already, 1) if everything else count or 1


def _price(view: View, ref: str | None, count: int, price: int | None) -> int:
    if price is not None:
        return price
    if not (value := ref and view.load(Item, ref).value):
        raise BadInput("It has no value to take the price from.", Remedy("item.name_price"))
    return value * count


def _receipt(context: Context, action: Yielding[Moved]) -> Answer:
    done = context.perform(action)
    moved = done.outcome
    # The step says it all if the only ones left are those that have just arrived.
    if sum(moved.held.values()) != (0 if isinstance(action, UseItem) else moved.count) and any(
        moved.held.values()
    ):
        done.report.note(
            "Now held: " + ", ".join(f"{who} {count:,}" for who, count in moved.held.items()) + "."
        )
    return done.report.say(purses_now(context.view, moved.balances)) if moved.balances else done.report


@item.change("add", secret=True)
def add(
    context: Context,
    name: Annotated[
        str, Argument("NAME", names_of(ITEM), "A new name, or a whole one for more of the same.")
    ],
    to: Annotated[
        str | None, Option(metavar="HOLDER", type=OWNER, help="Who gets it. Default: the party.")
    ] = None,
    count: Count = None,
    value: Value = None,
    note: Note = None,
    purpose: Purpose = "",
) -> Answer:
    """Record something found or made. A character, faction, account, party, place or other item can hold it."""
    holder = to or context.party_to_receive()
    if count is None and not bearer_of(context.view, name, ITEM):
        name, count = counted_thing(name)
    return _receipt(context, AddItem(name, holder, count or 1, value, note or "", purpose))


@item.change("give", players=_own_item)
def give(
    context: Context,
    name: Typed,
    to: Annotated[str, Option(metavar="HOLDER", type=OWNER, help="Who gets it.", bare=True)],
    origin: From = None,
    count: Count = None,
    everything: All = False,
    purpose: Purpose = "",
) -> Answer:
    """Hand something over, or put it in a container."""
    ref, holder = _held(context, name, origin, to)
    if context.seat and kind_of(to) == ITEM and context.view.has_played("rules"):
        _check_not_a_supply(context.view, to)
    return _receipt(
        context,
        GiveItem(ref, holder, to, _how_many(context.view, ref, holder, count, everything, to), purpose),
    )


@item.change("use", players=_own_item)
def use(
    context: Context,
    name: Typed,
    origin: From = None,
    count: Count = None,
    everything: All = False,
    purpose: Purpose = "",
) -> Answer:
    """Use something up, break it or lose it."""
    ref, holder = _held(context, name, origin)
    return _receipt(
        context, UseItem(ref, holder, _how_many(context.view, ref, holder, count, everything), purpose)
    )


@item.change("buy")
def buy(
    context: Context,
    name: Annotated[str, Argument("ITEM", names_of(ITEM), "From `=world`, a new name or a whole one.")],
    by: Annotated[str, Option(metavar="HOLDER", type=OWNER, help="Who buys it.")],
    price: Price = None,
    count: Count = None,
    origin: Annotated[
        str, Option("--from", metavar="HOLDER", type=OWNER, help="A seller who holds it. Default: world.")
    ] = WORLD,
    purse: Purse = None,
    purpose: Purpose = "",
) -> Answer:
    """Pay for something and get it, in one entry."""
    if origin != WORLD:
        _check_stocked(context.view, origin, name)
        name = name_of(context.view, _held(context, name, origin)[0])
    cost = _price(context.view, item_called(context.view, name), count or 1, price)
    return _receipt(context, BuyItem(name, by, cost, count or 1, origin, purse, purpose))


@item.change("sell")
def sell(
    context: Context,
    name: Typed,
    price: Price = None,
    to: Annotated[str, Option(metavar="HOLDER", type=OWNER, help="Who buys it. Default: world.")] = WORLD,
    origin: From = None,
    count: Count = None,
    everything: All = False,
    purse: Purse = None,
    purpose: Purpose = "",
) -> Answer:
    """Hand something over and be paid for it, in one entry."""
    ref, holder = _held(context, name, origin)
    count = _how_many(context.view, ref, holder, count, everything)
    return _receipt(
        context, SellItem(ref, holder, _price(context.view, ref, count, price), count, to, purse, purpose)
    )


@item.change("identify")
def identify(
    context: Context,
    name: Typed,
    into: Annotated[str, Argument("NAME", names_of(ITEM), "What it really is: a new name, or a whole one.")],
    origin: From = None,
    count: Count = None,
    everything: All = False,
    value: Value = None,
    note: Note = None,
) -> Answer:
    """Turn some of one item into another. That also singles one out of a stack."""
    # It brings counters with it, which the other verbs need not wait for.
    from ledger.play.identifying import IdentifyItem

    ref, holder = _held(context, name, origin)
    count = _how_many(context.view, ref, holder, count, everything)
    return _receipt(context, IdentifyItem(ref, holder, into, count, value, note))


@item.change("set")
def set_(context: Context, name: Known, value: Value = None, note: Note = None) -> Answer:
    """Change what an item is worth, or its note."""
    return context.do(DescribeItem(name, value, note))


add_rename(item, ITEM)


@item.read("list", players=any_player)
def list_(
    context: Context,
    holder: Annotated[str | None, Argument("HOLDER", OWNER, "Default: everyone.")] = None,
) -> Answer:
    """Who has what."""
    # A change, such as a daily trigger's, need not wait for it.
    from projections.items import items as views

    return views.items(context.view, holder, context.party)


@item.read("show", players=any_player)
def show(context: Context, name: Known) -> Answer:
    """One item: where it is, its contents and counters, and who has held it."""
    # A change need not wait for it.
    from projections.items import items as views

    return views.item(context.view, name)


REMEDIES: Remedies = {
    "item.differs": "Give this one a name of its own, or change them all with `item set {item}`.",
    "item.free_name": (
        "Give that one a name of its own first, with `item identify {item} NAME --from {who}`. "
        "Or call the new one something else."
    ),
    "item.gone": "`item show {item}` tells where it went.",
    "item.single_out": "Give one a name of its own first: `item identify {item} NAME --from {who}`.",
    "item.name_price": "Give --price, for the whole lot.",
    "item.name_purse": "Name whose money it is with --purse.",
    "item.not_stocked": "Stock it first with `item add {item} --to {who}`, or leave out --from to buy it from world.",
    "item.say_whose": "Say whose with --from.",
    "item.set_something": "Give --value or --note.",
    "item.short": "`item show {item}` tells where it went. The GM can record missing ones with `item add {item} --to {who}`.",
}
