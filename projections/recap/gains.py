"""What some entries added up to, for each of the players' side: money, things, and the counters that last."""

from collections import Counter as Tally
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from ledger.counters.counter import Count, Counter
from ledger.engine.timeline import Timeline
from ledger.engine.view import View
from ledger.items.item import ITEM, Holding, owner_of
from ledger.journal.encoding import Json
from ledger.world.calendar import today
from ledger.world.names import creation_order, kind_of
from projections.documents.tables import Column, Kind
from projections.documents.templates import say
from projections.documents.text import Words, join
from projections.items.phrases import some
from projections.items.reports import amended_moves
from projections.model.partway import last_begun
from projections.past.places import AMEND
from projections.reports.scope import Scope

GAINS = (Column("name"), Column("gained", Kind.LIST), Column("lost", Kind.LIST), Column("text"))
SIDES = ("pc", "party", "account", "faction")
MOST_LISTED = 8


def _stretches(numbers: Sequence[int]) -> Iterator[list[int]]:
    """The runs of consecutive numbers."""
    for _, run in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        yield [number for _, number in run]


def _amounts(view: View, then: View, changed: Sequence[str]) -> Iterator[tuple[tuple[str, str], int]]:
    """By holder and thing, what there was then in each of these aggregates. A counter that resets is left out."""

    def keys(kind: type[Holding | Count]) -> list[str]:
        return [each.partition(":")[2] for each in changed if kind_of(each) == kind.KIND]

    for holding in then.load_each(Holding, keys(Holding)):
        if holding.count:
            yield (owner_of(then, holding.holder), holding.item), holding.count
    for count in then.load_each(Count, keys(Count)):
        ref, _, holder = count.key.partition("/")
        if not (counter := view.load(Counter, ref)).resets:
            yield (holder, ref), counter.start if count.value is None else count.value


def _first_values(before: View, after: View, changed: Sequence[str]) -> Iterator[tuple[tuple[str, str], int]]:
    """A first value with a maximum of its own, such as a ship's hull, tells what there is and is no gain."""
    keys = [each.partition(":")[2] for each in changed if kind_of(each) == Count.KIND]
    for count in after.load_each(Count, keys):
        if count.high is not None and before.load(Count, count.key).value is None:
            first = next(iter(after.timeline.touching(count.id, after=before.head.number)), None)
            then = after if first is None else after.as_of(first)
            if then.load(Count, count.key).high is not None:
                start = after.load(Counter, count.key.partition("/")[0]).start
                yield from ((whose, value - start) for whose, value in _amounts(after, then, [count.id]))


def _within_days(scope: Scope, number: int, day: int, otherwise: View) -> View:
    """The campaign as that day ended, if it passed within this entry and a trigger acted in it."""
    present = View(Timeline(scope.view.timeline.store)) if scope.view.timeline.partway else scope.view
    entry = present.timeline.entry(number)
    days = [step.day for step in entry.steps if step.day]
    if not days or day >= entry.header.day:
        return otherwise
    if day < days[0]:
        return present.as_of(number - 1)
    # It brings in debts and schedules, which no other recap needs.
    from ledger.dues.waits import end_of_day

    return end_of_day(present, number, day)


def _changes(scope: Scope, numbers: Sequence[int], *, and_wait: bool = False) -> Tally[tuple[str, str]]:
    """Comparing before with after counts whatever made a change: a gift, a table's row or an undo."""
    view, net, (first, last) = scope.view, Tally[tuple[str, str]](), scope.days
    if view.has_played("item") or view.has_played("counter"):
        touched = {entry.number: entry.events for entry in view.entries(numbers)}
        if and_wait and view.timeline.partway and scope.admits([last_begun(view)]):
            touched[last_begun(view)], last = list(view.timeline.partway), min(last, today(view))
        # These change hands with their containers, though no event says so.
        packed = view.timeline.ids(f"{Holding.KIND}:{ITEM}:")
        known = scope.hindsight.record.view if scope.hindsight else view
        for run in _stretches(list(touched)):
            end = run[-1] if run[-1] in scope.later else min(run[-1], view.head.number)
            changed = sorted({*packed, *(event.originator_id for number in run for event in touched[number])})
            before = _within_days(scope, run[0], first - 1, known.as_of(run[0] - 1))
            after = _within_days(scope, run[-1], last, known.as_of(end))
            for sign, then in ((1, after), (-1, before)):
                for key, amount in _amounts(view, then, changed):
                    net[key] += sign * amount
            net.subtract(dict(_first_values(before, after, changed)))
    return net


def _listed(things: Sequence[Words]) -> Words:
    more = len(things) - MOST_LISTED
    return join(", ", [*things[:MOST_LISTED], f"{more:,} more"] if more > 1 else things)


def _net(scope: Scope) -> Tally[tuple[str, str]]:
    """G18: of the chosen entries that stand, with their amendments in place of any that were recorded among them."""
    own = [row["entry"] for row in scope.entries("action != ?", AMEND)]
    amending = [number for entry in own if entry in scope.amended for number in scope.amended[entry].entries]
    net = _changes(scope, [it for it in own if it not in scope.uncounted], and_wait=True)
    amended = _changes(scope, [it for it in amending if it not in scope.uncounted])
    net.update({key: change for key, change in amended.items() if kind_of(key[1]) != ITEM})
    # An amendment hands things to today's heir. They were the first holder's, until that one retired.
    known = scope.hindsight.record.view if scope.hindsight else scope.view
    for step, move in amended_moves(scope):
        if step.entry not in scope.uncounted and scope.admits([move.place.entry]):
            then = known.as_of(move.place.entry)
            net[owner_of(then, move.giver), move.what] -= move.amount
            net[owner_of(then, move.taker), move.what] += move.amount
    return net


def gains(scope: Scope, purses: Sequence[Json]) -> list[Json]:
    """A row for each holder whom the chosen entries left with more or less of something."""
    gained, lost, unpaid = (defaultdict[str, list[Words]](list) for _ in range(3))
    net = _net(scope)
    for holder, ref in sorted(net, key=lambda pair: (kind_of(pair[1]), creation_order(pair[1]))):
        if (change := net[holder, ref]) and kind_of(holder) in SIDES:
            name, count = scope.name(ref), abs(change)
            text = some(name, count) if kind_of(ref) == "item" else say("{:,} {}", count, name)
            (gained if change > 0 else lost)[holder].append(text)
    balances, money = {}, scope.formatter.money
    for purse in purses:
        # G15: what an amendment leaves owing is neither gained nor lost.
        holder, owing, change = purse["id"], purse["unpaid"], purse["change"] - purse["unpaid"]
        if change:
            (gained if change > 0 else lost)[holder].append(money(abs(change)))
        if owing:
            way = "left owing" if owing > 0 else "left to be paid"
            unpaid[holder].append(say("{} {} by a correction", way, money(abs(owing))))
        if change or owing:
            balances[holder] = money(purse["balance"])
    found = []
    for holder in sorted(
        {*gained, *lost, *unpaid}, key=lambda ref: (SIDES.index(kind_of(ref)), creation_order(ref))
    ):
        name, up, down = scope.name(holder), gained[holder], lost[holder]
        ways = (
            say("{} {}", way, _listed(things)) for way, things in (("gained", up), ("lost", down)) if things
        )
        text = say("{}: {}", name, join("; ", [*ways, *unpaid[holder]]))
        if holder in balances:
            text += say(" (purse now {})", balances[holder])
        found.append({"name": name, "gained": up, "lost": down, "text": text})
    return found
