"""G15: for each kind of step whose count can be amended, what the right count changes. No money moves."""

from collections.abc import Callable

from ledger.counters import recounting
from ledger.counters.clocks import MOST_SEGMENTS
from ledger.counters.counter import LARGEST, Counter, Standing, put, standing
from ledger.counters.recounting import ADDED, SET, SPENT, TICKED, counted_in
from ledger.engine.decision import Decision
from ledger.errors import BadInput, Remedy, within
from ledger.items.item import MOST, transfer
from ledger.journal.encoding import Json
from ledger.journal.steps import Step
from ledger.world.belonging import Placed
from ledger.world.heirs import successor
from ledger.world.names import WORLD, name_of


def count_in(step: Step) -> int:
    name = {ADDED: "amount", SPENT: "amount", TICKED: "segments"}.get(step.key, "count")
    return recounting.value_set(step) if step.key == SET else int(step.values[name])


def _items(decision: Decision, entry: int, place: int, step: Step, count: int) -> Json:
    was, more = step.values, within(count, 1, MOST, "The count") - step.values["count"]
    heirs = {ref: successor(decision, ref, entry) for ref in (was.get("origin", WORLD), was.get("to", WORLD))}
    for ref, heir in heirs.items():
        if heir != ref:
            decision.explain("amend.heir", "G15", who=ref, heir=heir)
    giver, taker = heirs.values()
    moves = [(was["item"], giver, taker), *([(was["into"], WORLD, giver)] if "into" in was else ())]
    for item, origin, to in moves:
        if origin != to:
            origin, to = (origin, to) if more > 0 else (to, origin)
            transfer(decision, item, abs(more), origin, to)
            decision.announce("item.amended", "G15", item=item, count=abs(more), origin=origin, to=to)
    return {"count": count, "first_count": was.get("first_count", was["count"])}


def _right_values(decision: Decision, entry: int, place: int, step: Step, count: int) -> Json:
    """The step's values as they would have been recorded."""
    ref, holders = counted_in(step)
    if step.key == SET:
        for has in (standing(decision.as_of(entry), ref, holder) for holder in holders):
            within(count, has.low, has.bounded(LARGEST), name_of(decision, ref))
        values = [count] * len(holders)
        if "placed" not in step.values:
            return {"values": values}
        return _as_worked_in(decision, entry, place, step._replace(values=step.values | {"then": values}))
    most, name = (MOST_SEGMENTS, "segments") if step.key == TICKED else (LARGEST, "amount")
    right = step._replace(
        values=step.values | {name: within(count, 1 if step.key == SPENT else -most, most, "The amount")}
    )
    if "placed" in step.values:
        return {name: count} | _as_worked_in(decision, entry, place, right)
    before = decision.as_of(entry - 1)
    if not before.load(Counter, ref).exists:
        # An effect made the counter in that same entry.
        had = [Standing(0, 0, 0, None)] * len(holders)
    else:
        had = [standing(before, ref, holder) for holder in holders]
    values = [recounting.after(right, has.value, has) for has in had]
    told: Json = {name: count} | ({"value": values[0]} if step.key == TICKED else {"values": values})
    stopped = [who for who, has, now in zip(holders, had, values, strict=True) if now != has.value + count]
    if step.key == ADDED and decision.rules >= 2 and (stopped or "stopped" in step.values):
        told["stopped"] = stopped
    return told


def _as_worked_in(decision: Decision, entry: int, place: int, right: Step) -> Json:
    """G18: the values that a late step would have told of, where it belongs and on the day that it was recorded."""
    (ref, holders), placed, before = (
        counted_in(right),
        Placed(*right.values["placed"]),
        decision.as_of(entry - 1),
    )
    then, now = [], []
    for holder in holders:
        change = recounting.Change(
            entry, place, right, recounting.period_at(before, ref, holder, placed), placed
        )
        has, found = standing(before, ref, holder), recounting.worked_in(before, ref, holder, change)
        then.append(max(found[0], has.low))
        now.append(has.bounded(found[1]))
    return {"then": then} | ({"value": now[0]} if right.key == TICKED else {"values": now})


def _counter(decision: Decision, entry: int, place: int, step: Step, count: int) -> Json:
    (ref, holders), values = counted_in(step), _right_values(decision, entry, place, step, count)
    right, name = step._replace(values=step.values | values), name_of(decision, ref)
    for holder in holders:
        has = standing(decision, ref, holder)
        value = has.value + recounting.difference(decision, holder, entry, place, right)
        if value < has.low:
            who, short = name_of(decision, holder), has.low - value
            decision.refuse("G13", f"{who} would have spent {short:,} more {name} than there was.")
        if has.bounded(value) == has.value:
            decision.explain("amend.uncounted", "G15", counter=ref, holder=holder, value=has.value)
        else:
            put(decision, ref, holder, has.bounded(value))
            decision.announce(
                "amend.counted", "G15", counter=ref, holder=holder, was=has.value, value=has.bounded(value)
            )
    return values


def recount(decision: Decision, entry: int, place: int, step: Step, count: int) -> Json:
    """Make the change that the right count calls for. Returns the values of the step that change."""
    if count == count_in(step):
        raise BadInput(f"The number in entry {entry} is {count:,} already.")
    if not count and step.key != SET:
        raise BadInput("The number cannot be 0.", Remedy("amend.undo", entry=entry))
    decision.announce("amend.count", "G15", entry=entry, was=count_in(step), now=count)
    return COUNTABLE[step.key](decision, entry, place, step, count)


COUNTABLE: dict[str, Callable[[Decision, int, int, Step, int], Json]] = {
    **dict.fromkeys(
        ("item.added", "item.used", "item.given", "item.bought", "item.sold", "item.identified"), _items
    ),
    **dict.fromkeys((ADDED, SPENT, SET, TICKED), _counter),
}
