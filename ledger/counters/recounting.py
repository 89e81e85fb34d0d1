"""What a counter would stand at, had an earlier change been of another amount (G15) or been recorded on time (G18).

Bounds make the order matter: healing that was lost at the maximum counts after all, if the wound was deeper.
So the changes are gone through again in the story's order, from the last time that the value was set or reset.
"""

from bisect import insort
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile
from typing import NamedTuple, Protocol, cast

from ledger.counters.counter import (
    DAY,
    SESSION,
    Count,
    Counter,
    Standing,
    count_of,
    period_in,
    period_of,
    standing,
)
from ledger.engine.view import View
from ledger.items.item import Singled, around
from ledger.journal.entry import Entry
from ledger.journal.steps import Step
from ledger.world.belonging import Placed
from ledger.world.names import WORLD, Named
from ledger.world.session import Session
from ledger.world.sheet import Sheet

ADDED, SPENT, SET, TICKED = "counter.added", "counter.spent", "counter.set", "clock.ticked"
RESET, SHEET_SET = "counter.reset", "character.set"
_CHANGES = (ADDED, SPENT, SET, TICKED, RESET)


class _Amendment(Protocol):
    """Amending builds on counters, so they know its aggregate only by its id."""

    def applied_to(self, steps: Sequence[Step]) -> list[Step]: ...


class Change(NamedTuple):
    entry: int
    # With no step, the value was carried over to new terms, a new party or a new name, or a game changed it.
    place: int | None
    step: Step | None
    # The day or game session that it is of. With None, it was a reset that found the value at its start already.
    period: list[int] | None
    # Where it belongs, if it was worked in there.
    placed: Placed | None = None
    is_overruled: bool = False

    @property
    def is_afresh(self) -> bool:
        return self.period is None or (self.step is not None and self.step.key not in (ADDED, SPENT, TICKED))

    @property
    def order(self) -> tuple[int, ...]:
        return (*self.placed, self.entry) if self.placed else (self.entry,)


def placed_at(entry: Entry) -> Placed | None:
    """Where a late change to counters was worked in. Any other took effect when it was recorded."""
    if not entry.header.args.get("in_place"):
        return None
    return next((Placed(*step.values["placed"]) for step in entry.steps if "placed" in step.values), None)


def value_set(step: Step) -> int:
    return int(step.values["then" if "then" in step.values else "values"][0])


def counted_in(step: Step) -> tuple[str, list[str]]:
    """The counter or clock that a step changes, and whose."""
    return (
        (step.values["clock"], [WORLD])
        if step.key == TICKED
        else (step.values["counter"], step.values["holders"])
    )


def is_rested(view: View, entry: Entry, ref: str, holder: str) -> bool:
    """Whether the entry is a rest that was meant for them, even if it found nothing to restore."""
    told = next((step.values for step in entry.steps if step.key == "counter.resetting"), None)
    if not told or ref not in told["counters"]:
        return False
    view = view.as_of(entry.number)
    meant = {*told["holders"], *(view.load(Sheet, each).party for each in told["holders"]), WORLD}
    return not told["holders"] or not meant.isdisjoint(around(view, holder))


def changes_party(entry: Entry, holder: str) -> bool:
    args = entry.header.args
    return entry.header.action == SHEET_SET and args["who"] == holder and "party" in args


def undone_start(view: View, then: View, counter: Counter, period: list[int]) -> int | None:
    """The entry that began that period's game session, if `view` has it undone. Such a session never was."""
    start = then.load(Session, str(period[-1])).first_entry if SESSION in counter.resets else None
    return start if start and view.undone_by(start) else None


def period_at(view: View, ref: str, holder: str, placed: Placed) -> list[int]:
    counter, then = view.load(Counter, ref), view.as_of(placed.after)
    period = period_in(then, counter, holder)
    if start := undone_start(view, then, counter, period):
        return period_at(view, ref, holder, placed._replace(after=start - 1))
    return [placed.day, *period[1:]] if DAY in counter.resets else period


def _changes_in(view: View, entry: Entry, ref: str, holder: str) -> list[Change]:
    count, number, placed = Count.blank(f"{ref}/{holder}").id, entry.number, placed_at(entry)
    steps = cast(_Amendment, view.timeline.hold(f"amend:{number}")).applied_to(entry.steps)
    periods = [
        period_at(view, ref, holder, placed) if placed else fields["period"]
        for row, fields in entry.facts("counter.counted")
        if row.originator_id == count
    ]
    told = [
        (place, step)
        for place, step in enumerate(steps)
        if step.key in _CHANGES and counted_in(step)[0] == ref and holder in counted_in(step)[1]
    ]
    if told and len(told) == len(periods):
        return [
            Change(number, *each, period, placed, bool(entry.header.overrule))
            for each, period in zip(told, periods, strict=True)
        ]
    if periods:
        return [Change(number, None, None, periods[-1], placed)]
    if changes_party(entry, holder):
        return [Change(number, None, None, period_of(view.as_of(number), ref, holder))]
    if not any(step.key == "counter.resetting" and ref in step.values["counters"] for step in steps):
        return []
    if placed:
        return [Change(number, None, Step(RESET, None, {}), period_at(view, ref, holder, placed), placed)]
    return [Change(number, None, None, None)]


def _latest_first(view: View, ref: str, holder: str, new: Change | None = None) -> Iterator[Change]:
    """In the story's order, so a late one waits until its place comes."""
    count = count_of(view, ref, holder)
    numbers = list(view.timeline.touching(count.id, 0)) if count.exists else []
    waiting: list[Change] = []
    traceless: set[int] = set()

    def hold(late: Change, placed: Placed) -> None:
        insort(waiting, late, key=lambda each: each.order)
        # A rest or a change of party leaves no trace on whoever has never had a value of their own.
        if count_of(view.as_of(placed.after), ref, holder).value is None:
            since = view.entries(range(placed.after + 1, late.entry))
            traceless.update(
                it.number
                for it in since
                if changes_party(it, holder)
                or (it.header.action == RESET and is_rested(view, it, ref, holder))
            )
            numbers[:] = sorted({*numbers, *(each for each in traceless if each < late.entry)})

    if new and new.placed:
        hold(new, new.placed)
    while numbers:
        while waiting and waiting[-1].order > (numbers[-1],):
            yield waiting.pop()
        entry = view.entry(numbers.pop())
        if entry.header.action in ("amend.entry", "journal.undo") or view.undone_by(entry.number):
            continue
        changes = _changes_in(view, entry, ref, holder)
        if changes and _is_an_items_first(entry, ref, holder):
            numbers[:] = filter(traceless.__contains__, numbers)
        for change in reversed(changes):
            if change.placed:
                hold(change, change.placed)
            else:
                yield change
    yield from reversed(waiting)


def _is_an_items_first(entry: Entry, ref: str, holder: str) -> bool:
    """Any change before it was to another thing of that name."""
    fitted = [(row.originator_id, fields["counter"]) for row, fields in entry.facts("item.fitted")]
    return (Singled.blank(holder).id, ref) in fitted


def _in_one_period(
    view: View, ref: str, holder: str, latest_first: Iterable[Change], period: list[int]
) -> list[Change]:
    """The changes that a value comes from, in order. A value from another day or game session has lapsed."""
    found: list[Change] = []
    for change in latest_first:
        if change.period is not None and change.period != period:
            break
        found.append(change)
        if change.is_afresh:
            break
        if change.step is None:
            period = period_of(view.as_of(change.entry - 1), ref, holder)
    return found[::-1]


def _that_still_count(view: View, ref: str, holder: str, new: Change | None = None) -> list[Change]:
    return _in_one_period(
        view, ref, holder, _latest_first(view, ref, holder, new), period_of(view, ref, holder)
    )


def after(step: Step, value: int, has: Standing, *, may_overdraw: bool = False) -> int:
    """The value once a step has changed it."""
    if step.key == SET:
        return has.bounded(value_set(step))
    by = (
        step.values["segments"]
        if step.key == TICKED
        else step.values["amount"] * (-1 if step.key == SPENT else 1)
    )
    if by > 0:
        return min(value + by, has.bounded(value + by))
    return value + by if may_overdraw else min(value, has.bounded(value + by))


def _terms(view: View, ref: str, holder: str, change: Change) -> Standing:
    """The holder's start and bounds. A counter that was made afterwards has those that it had when this was recorded."""
    then = view.as_of(change.placed.after if change.placed else change.entry)
    return standing(then if then.load(Named, ref).name else view.as_of(change.entry), ref, holder)


def _outcome(view: View, ref: str, holder: str, changes: list[Change], *, in_full: bool) -> int:
    """Only `in_full` does it take in what a game added with no step, which matters once changes pass each other."""
    if not changes:
        return standing(view, ref, holder).start
    has = _terms(view, ref, holder, changes[0])
    value = has.start if changes[0].step else has.value
    for before, change in zip([None, *changes], changes, strict=False):
        step = change.step
        if before and (step is None or change.placed or before.placed):
            has = _terms(view, ref, holder, change)
        if step is None:
            value = has.bounded(value)
            if in_full and before:
                had = standing(view.as_of(change.entry - 1), ref, holder).value
                value = has.bounded(value + has.value - has.bounded(had))
        elif step.key == RESET:
            value = has.start
        else:
            # What was paid for in full stays paid for, so a later award makes up for an earlier one that was smaller.
            is_paid = step.key == SPENT and step.rule == "G13" and not change.is_overruled
            value = after(step, value, has, may_overdraw=is_paid)
    return value


def _gap(view: View, ref: str, holder: str, was: list[Change], now: list[Change]) -> int:
    if was == now:
        return 0
    in_full = any(each.placed for each in now)
    return _outcome(view, ref, holder, now, in_full=in_full) - _outcome(
        view, ref, holder, was, in_full=in_full
    )


def difference(view: View, holder: str, entry: int, place: int, right: Step) -> int:
    """How much more the holder would have now, had that step of that entry been `right`."""
    ref, _ = counted_in(right)
    changes = _that_still_count(view, ref, holder)
    amended = [it._replace(step=right) if (it.entry, it.place) == (entry, place) else it for it in changes]
    return _gap(view, ref, holder, changes, amended)


def worked_in(view: View, ref: str, holder: str, late: Change) -> tuple[int, int]:
    """What a change that is being recorded late leaves the holder with where it belongs, and today.

    Either is below the minimum if more would have been spent than there was.
    """
    so_far = dropwhile(lambda each: each is not late, _latest_first(view, ref, holder, late))
    then = _outcome(
        view, ref, holder, _in_one_period(view, ref, holder, so_far, late.period or []), in_full=True
    )
    was, now = (_that_still_count(view, ref, holder, each) for each in (None, late))
    return then, standing(view, ref, holder).value + _gap(view, ref, holder, was, now)
