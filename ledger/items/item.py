"""An item, and how many of it each holder has. Other rules use `grant`, `take` and `count_held`."""

from collections.abc import Iterable, Iterator, Sequence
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
    kind_of,
    name_of,
    require,
)

ITEM = "item"
LEFT, CAME = "item.left", "item.came"
RECLAIMED = "inheritance given back"
MOST = 10**9
LOADED_AT_ONCE = 64
# How many of a lost container's contents are in the entry's line in the log.
MOST_ANNOUNCED = 3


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
    """Keyed by holder and item. The world has none, so two holders' dealings never depend on each other.

    The holder may be another item. So a container takes its contents along with no event for them.
    """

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


class Singled(Aggregate):
    """Keyed by item: the counters that it has, which make it one of a kind."""

    KIND = "item.singled"

    def __init__(self) -> None:
        self.counters: list[str] = []

    @event("Fitted", topic="item.fitted")
    def fit(self, counter: str) -> None:
        self.counters = [*self.counters, counter]

    @event("Stripped", topic="item.stripped")
    def strip(self) -> None:
        self.counters = []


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
    """What a holder has now, less what is in containers, in the order that the items were first recorded."""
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


def containers(view: View) -> set[str]:
    """Every item that holds something, and perhaps some that do not. Nothing is loaded."""
    return {each.partition(":")[2].partition("/")[0] for each in view.timeline.ids(f"{Holding.KIND}:{ITEM}:")}


def with_contents(view: View, holdings: Sequence[Holding]) -> Iterator[tuple[Holding, int]]:
    """Each followed by what it holds, with the number of containers that it is in."""
    holding_any, waiting = containers(view), [(each, 0) for each in reversed(holdings)]
    while waiting:
        holding, depth = waiting.pop()
        yield holding, depth
        if holding.item in holding_any:
            waiting += ((each, depth + 1) for each in reversed(held_by(view, holding.item)))


def carried_by(view: View, holder: str) -> list[Holding]:
    """As `held_by`, with each container followed by its contents."""
    return [holding for holding, _ in with_contents(view, held_by(view, holder))]


def around(view: View, holder: str) -> list[str]:
    """The holder, then each container that it is in, then whoever has the outermost."""
    line = [holder]
    while kind_of(line[-1]) == ITEM and (found := holdings_of(view, line[-1])):
        line.append(found[0].holder)
    return line


def owner_of(view: View, holder: str) -> str:
    """Who has a container. Any other holder is their own owner."""
    return around(view, holder)[-1]


def _packed(view: View, holder: str, item: str) -> list[Holding]:
    inside = (each for each in holdings_of(view, item) if kind_of(each.holder) == ITEM)
    return [each for each in inside if holder in around(view, each.holder)[1:]]


def count_carried(view: View, holder: str, item: str) -> int:
    """As `count_held`, with those in the holder's containers."""
    return count_held(view, holder, item) + sum(each.count for each in _packed(view, holder, item))


def counters_on(view: View, item: str) -> list[str]:
    # What has no event cannot be undone, so there is nothing in it to rely on.
    singled = view.load(Singled, item)
    return view.rely_on(Singled, item).counters if singled.version else []


def _has_contents(view: View, item: str) -> bool:
    """It relies on what has been taken out too, so that no undo puts that back in a stack or in the world."""
    keys = [each.partition(":")[2] for each in view.timeline.ids(f"{Holding.KIND}:{item}/")]
    return (
        sum(view.rely_on(Holding, each.key).count for each in view.load_each(Holding, keys) if each.version)
        > 0
    )


def require_single(view: View, item: str, to_do: str) -> None:
    """G12: only a thing that is one of a kind can hold anything, or have a counter."""
    name = require(view, item, ITEM).name
    counts = {holder: count_held(view, holder, item) for holder in view.load(Holders, item).ever}
    if not (total := sum(counts.values())):
        raise Refused("G12", f"Nobody has {name}, so it cannot {to_do}.", Remedy("item.gone", item=name))
    if total > 1:
        who = name_of(view, next(holder for holder, count in counts.items() if count))
        message = f"There are {total:,} of {name}, and a stack cannot {to_do}."
        raise Refused("G12", message, Remedy("item.single_out", item=name, who=who))


def _check_container(view: View, item: str, container: str) -> None:
    for each in around(view, container):
        if each == item:
            inside = "" if each == container else f": it holds {name_of(view, container)}"
            raise Refused("G12", f"{name_of(view, item)} cannot go inside itself{inside}.")
        if kind_of(each) == ITEM:
            require_single(view, each, "hold anything")


def why_one_of_a_kind(view: View, item: str) -> str | None:
    """What keeps another of it from coming, if anything does."""
    if counters_on(view, item):
        return "has a counter"
    return "holds things" if view.load(Holders, item).ever and _has_contents(view, item) else None


def transfer(decision: Decision, item: str, count: int, origin: str, to: str) -> None:
    """G12: nobody gives what they do not hold. No overrule passes that, since there is nothing to give."""
    name = require(decision, item, ITEM).name
    within(count, 1, MOST, "The count")
    for holder in (origin, to):
        require(decision, holder, *OWNERS, ITEM)
    if origin == to:
        raise BadInput(f"{name} cannot go from {name_of(decision, origin)} to {name_of(decision, to)}.")
    if kind_of(to) == ITEM:
        _check_container(decision, item, to)
    if origin == WORLD and (why := why_one_of_a_kind(decision, item)):
        remedy = Remedy("item.free_name", item=name, who=name_of(decision, owner_of(decision, item)))
        raise Refused("G12", f"{name} {why}, so it is one of a kind.", remedy)
    if origin != WORLD and count_held(decision, origin, item) < count:
        _unpack(decision, item, count, origin, to)
    if to == WORLD:
        _take_along(decision, item)
    _move(decision, item, count, origin, to)


def _unpack(decision: Decision, item: str, count: int, holder: str, to: str) -> None:
    """Make up the count from the holder's containers, leaving those that are where they are going."""
    packed = [each for each in _packed(decision, holder, item) if each.holder != to]
    if (there := count_held(decision, holder, item) + sum(each.count for each in packed)) < count:
        name, who = name_of(decision, item), name_of(decision, holder)
        has = f"only {there:,} of {name}, not {count:,}" if there else f"no {name}"
        besides = f" outside {name_of(decision, to)}" if count_carried(decision, holder, item) > there else ""
        raise Refused("G12", f"{who} has {has}{besides}.", Remedy("item.short", item=name, who=who))
    for each in packed:
        if taken := min(each.count, count - count_held(decision, holder, item)):
            decision.explain("item.unpacked", "G12", item=item, count=taken, origin=each.holder, to=holder)
            _move(decision, item, taken, each.holder, holder)


def _take_along(decision: Decision, item: str) -> None:
    """The world keeps no state. So the next thing of this name is empty, and has no counter."""
    contents = carried_by(decision, item) if _has_contents(decision, item) else []
    for place, each in enumerate(contents):
        # An empty pouch in the pack must stay empty too.
        _has_contents(decision, each.item)
        require(decision, each.item)
        tell = decision.announce if place < MOST_ANNOUNCED else decision.explain
        tell("item.lost", "G12", item=each.item, count=each.count, origin=each.holder)
        _move(decision, each.item, each.count, each.holder, WORLD)
    for gone in (item, *(each.item for each in contents)):
        if counters_on(decision, gone):
            decision.rely_on(Singled, gone).strip()


def spill(decision: Decision, item: str) -> None:
    """Leave what it holds with whoever or whatever holds it."""
    for each in held_by(decision, item):
        to = around(decision, item)[1]
        decision.announce(
            "item.given", "G12", item=each.item, count=each.count, origin=item, to=to, purpose=""
        )
        _move(decision, each.item, each.count, item, to)


def _move(decision: Decision, item: str, count: int, origin: str, to: str) -> None:
    if origin != WORLD:
        decision.rely_on(Holding, f"{origin}/{item}").lose(count, to)
    if to != WORLD:
        target = decision.rely_on(Holding, f"{to}/{item}")
        what = f"{name_of(decision, to)}'s count of {name_of(decision, item)}"
        within(target.count + count, 1, MOST, what)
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


def give_back(decision: Decision, item: str, count: int, origin: str, to: str) -> None:
    """G10: from an heir, to a character who has returned."""
    transfer(decision, item, count, origin, to)
    decision.explain("item.given", "G10", item=item, origin=origin, to=to, count=count, purpose=RECLAIMED)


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
