"""G15: what a counter would stand at, had an earlier change to it been of another amount.

Bounds make the order matter: healing that was lost at the maximum counts after all, if the wound was deeper.
So the changes are gone through again, from the last time that the value was set or reset.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.amending.amendment import Amendment
from ledger.counters.counter import Count, Standing, count_of, period_of, standing
from ledger.engine.view import View
from ledger.items.item import Singled
from ledger.journal.entry import Entry
from ledger.journal.steps import Step
from ledger.world.names import WORLD

ADDED, SPENT, SET, TICKED = "counter.added", "counter.spent", "counter.set", "clock.ticked"
_CHANGES = (ADDED, SPENT, SET, TICKED, "counter.reset")


class _Change(NamedTuple):
    entry: Entry
    # With no step, the value was carried over to new terms, a new party or a new name.
    place: int | None
    step: Step | None
    # As it was recorded. With None, it was a reset that found the value at its start already.
    period: list[int] | None

    @property
    def is_afresh(self) -> bool:
        return self.period is None or (self.step is not None and self.step.key not in (ADDED, SPENT, TICKED))


def counted_in(step: Step) -> tuple[str, list[str]]:
    """The counter or clock that a step changes, and whose."""
    return (
        (step.values["clock"], [WORLD])
        if step.key == TICKED
        else (step.values["counter"], step.values["holders"])
    )


def _changes_in(view: View, entry: Entry, ref: str, holder: str) -> list[_Change]:
    count = Count.blank(f"{ref}/{holder}").id
    steps = view.load(Amendment, str(entry.number)).applied_to(entry.steps)
    periods = [
        fields["period"] for row, fields in entry.facts("counter.counted") if row.originator_id == count
    ]
    told = [
        (place, step)
        for place, step in enumerate(steps)
        if step.key in _CHANGES and counted_in(step)[0] == ref and holder in counted_in(step)[1]
    ]
    if told and len(told) == len(periods):
        return [_Change(entry, *each, period) for each, period in zip(told, periods, strict=True)]
    if periods:
        return [_Change(entry, None, None, periods[-1])]
    is_reset = any(step.key == "counter.resetting" and ref in step.values["counters"] for step in steps)
    return [_Change(entry, None, None, None)] if is_reset else []


def _latest_first(view: View, ref: str, holder: str) -> Iterator[_Change]:
    for number in reversed([*view.timeline.touching(Count.blank(f"{ref}/{holder}").id, 0)]):
        entry = view.entry(number)
        if entry.header.action not in ("amend.entry", "journal.undo") and view.undone_by(number) is None:
            yield from reversed(_changes_in(view, entry, ref, holder))


def _that_still_count(view: View, ref: str, holder: str) -> list[_Change]:
    """The changes that today's value comes from, in order. A value from another day or game session has lapsed."""
    found: list[_Change] = []
    period = period_of(view, ref, holder)
    for change in _latest_first(view, ref, holder) if count_of(view, ref, holder).exists else ():
        if change.period is not None and change.period != period:
            break
        found.append(change)
        if change.is_afresh or _is_an_items_first(view, change, ref, holder):
            break
        if change.step is None:
            period = period_of(view.as_of(change.entry.number - 1), ref, holder)
    return found[::-1]


def _is_an_items_first(view: View, change: _Change, ref: str, holder: str) -> bool:
    """Any before it were to another thing of that name."""
    fitted = [(row.originator_id, fields["counter"]) for row, fields in change.entry.facts("item.fitted")]
    return (Singled.blank(holder).id, ref) in fitted and (
        _changes_in(view, change.entry, ref, holder)[0].place == change.place
    )


def after(step: Step, value: int, has: Standing, *, may_overdraw: bool = False) -> int:
    """The value once a step has changed it."""
    if step.key == SET:
        return has.bounded(step.values["values"][0])
    by = (
        step.values["segments"]
        if step.key == TICKED
        else step.values["amount"] * (-1 if step.key == SPENT else 1)
    )
    if by > 0:
        return min(value + by, has.bounded(value + by))
    return value + by if may_overdraw else min(value, has.bounded(value + by))


def _outcome(changes: list[_Change], terms: dict[int, Standing]) -> int:
    has = terms[changes[0].entry.number]
    value = has.start if changes[0].step else has.value
    for change in changes:
        has, step = terms.get(change.entry.number, has), change.step
        if step is None:
            value = has.bounded(value)
        elif step.key == "counter.reset":
            value = has.start
        else:
            # What was paid for in full stays paid for, so a later award makes up for an earlier one that was smaller.
            is_paid = step.key == SPENT and step.rule == "G13" and not change.entry.header.overrule
            value = after(step, value, has, may_overdraw=is_paid)
    return value


def difference(view: View, holder: str, entry: int, place: int, right: Step) -> int:
    """How much more the holder would have now, had that step of that entry been `right`."""
    ref, _ = counted_in(right)
    changes = _that_still_count(view, ref, holder)
    amended = [
        it._replace(step=right) if (it.entry.number, it.place) == (entry, place) else it for it in changes
    ]
    if amended == changes:
        return 0
    numbers = {changes[0].entry.number, *(each.entry.number for each in changes if each.step is None)}
    terms = {number: standing(view.as_of(number), ref, holder) for number in numbers}
    return _outcome(amended, terms) - _outcome(changes, terms)
