"""An item, and how many of it each holder has. Other rules use `grant`, `take` and `count_held`."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate, OnUndo
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy, within
from ledger.journal.encoding import decode
from ledger.journal.entry import Entry
from ledger.journal.row import EventRow
from ledger.world.names import (
    OWNERS,
    WORLD,
    Named,
    add_named,
    bearer_of,
    creation_order,
    name_of,
    require,
)

ITEM = "item"
LEFT, CAME = "item.left", "item.came"
MOST = 10**9
LOADED_AT_ONCE = 64


class Item(Aggregate):
    """Keyed by its id. Every copy of it has the same value and note."""

    KIND = ITEM

    def __init__(self) -> None:
        self.value: int | None = None
        self.note = ""

    @event("Described", topic="item.described")
    def describe(self, value: int | None = None, note: str = "") -> None:
        self.value, self.note = value, note


class Holding(Aggregate):
    """Keyed by holder and item. The world has none, so two holders' dealings never depend on each other."""

    KIND = "item.holding"

    def __init__(self) -> None:
        self.count = 0

    @property
    def holder(self) -> str:
        return self.key.partition("/")[0]

    @property
    def item(self) -> str:
        return self.key.partition("/")[2]

    @event("Left", topic=LEFT)
    def lose(self, count: int, to: str) -> None:
        self.count -= count

    @event("Came", topic=CAME)
    def gain(self, count: int, origin: str) -> None:
        self.count += count


class Holders(Aggregate):
    """Keyed by item: everyone who has ever had any, so that finding it does not mean asking every holder."""

    KIND = "item.holders"
    ON_UNDO = OnUndo.KEEP

    def __init__(self) -> None:
        self.ever: list[str] = []

    @event("Reached", topic="item.reached")
    def reach(self, holder: str) -> None:
        self.ever.append(holder)


class Transfer(NamedTuple):
    item: str
    count: int  # type: ignore[assignment]
    origin: str
    to: str


def item_called(view: View, name: str) -> str | None:
    """The id of the item that has exactly this name, in any letter case."""
    return bearer_of(view, name, ITEM)


def count_held(view: View, holder: str, item: str) -> int:
    return view.rely_on(Holding, f"{holder}/{item}").count


def held_by(view: View, holder: str) -> list[Holding]:
    """What a holder has now, in the order that the items were first recorded."""
    found = (holding for holding in view.all(Holding, f"{holder}/") if holding.count)
    return sorted(found, key=lambda holding: creation_order(holding.item))


def newest_held(view: View, holder: str) -> Iterator[Holding]:
    """As `held_by` in reverse. They are loaded only as they are wanted, since there may be thousands."""
    keys = [each.partition(":")[2] for each in view.timeline.ids(f"{Holding.KIND}:{holder}/")]
    keys.sort(key=lambda key: creation_order(key.partition("/")[2]), reverse=True)
    for at in range(0, len(keys), LOADED_AT_ONCE):
        yield from (each for each in view.load_each(Holding, keys[at : at + LOADED_AT_ONCE]) if each.count)


def holdings_of(view: View, item: str) -> list[Holding]:
    """Where an item is now, in the order that its holders first had it."""
    keys = (f"{holder}/{item}" for holder in view.load(Holders, item).ever)
    return [holding for holding in view.load_each(Holding, keys) if holding.count]


def transfer(decision: Decision, item: str, count: int, origin: str, to: str) -> None:
    """G12: nobody gives what they do not hold. No overrule passes that, since there is nothing to give."""
    name = require(decision, item, ITEM).name
    within(count, 1, MOST, "The count")
    for holder in (origin, to):
        require(decision, holder, *OWNERS)
    if origin == to:
        raise BadInput(f"{name} cannot go from {name_of(decision, origin)} to {name_of(decision, to)}.")
    if origin != WORLD:
        source = decision.rely_on(Holding, f"{origin}/{item}")
        if source.count < count:
            who = name_of(decision, origin)
            has = f"only {source.count:,} of {name}, not {count:,}" if source.count else f"no {name}"
            raise Refused("G12", f"{who} has {has}.", Remedy("item.short", item=name, who=who))
        source.lose(count, to)
    if to != WORLD:
        target = decision.rely_on(Holding, f"{to}/{item}")
        within(target.count + count, 1, MOST, f"{name_of(decision, to)}'s count of {name}")
        target.gain(count, origin)
        if to not in (holders := decision.load(Holders, item)).ever:
            holders.reach(to)


def item_for(decision: Decision, name: str) -> str:
    """The id of the item of that name, which is made if it is new."""
    return item_called(decision, name) or add_named(decision, ITEM, name)


def grant(decision: Decision, holder: str, name: str, count: int = 1, purpose: str = "") -> str:
    """Give a holder some of a named thing, from the world, and tell of it. Returns the item's id."""
    item = item_for(decision, name)
    transfer(decision, item, count, WORLD, holder)
    decision.announce("item.added", "G12", item=item, count=count, to=holder, purpose=purpose)
    return item


def take(decision: Decision, holder: str, item: str, count: int = 1, purpose: str = "") -> None:
    """Send some of what a holder has back to the world, and tell of it."""
    transfer(decision, item, count, holder, WORLD)
    decision.announce("item.used", "G12", item=item, count=count, origin=holder, purpose=purpose)


def bequeath(decision: Decision, holder: str, heir: str) -> None:
    """G10: all that a retiring character holds goes to their heir."""
    for holding in held_by(decision, holder):
        inherit(decision, holding.item, holding.count, holder, heir)


def inherit(decision: Decision, item: str, count: int, holder: str, heir: str) -> None:
    transfer(decision, item, count, holder, heir)
    decision.explain("item.inherited", "G10", item=item, count=count, origin=holder, to=heir)


def entries_of(view: View, item: str) -> list[Entry]:
    """Every entry that made, moved or changed an item, even if it has been undone."""
    return view.entries(view.timeline.touching(f"{Named.KIND}:{item}", after=0))


def transfers_in(entry: Entry) -> list[Transfer]:
    return transfers_among(entry.events)


def transfers_among(events: Iterable[EventRow]) -> list[Transfer]:
    found = []
    for row, fields in ((row, decode(row.state)) for row in events if row.topic in (LEFT, CAME)):
        holder, _, item = row.originator_id.partition(":")[2].partition("/")
        if row.topic == LEFT:
            found.append(Transfer(item, fields["count"], holder, fields["to"]))
        elif fields["origin"] == WORLD:
            found.append(Transfer(item, fields["count"], WORLD, holder))
    return found
