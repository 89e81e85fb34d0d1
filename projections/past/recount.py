"""What a counter would have stood at, had late changes and amended ones been right from the start.

Bounds and resets make the order matter. So the changes since the earliest of them are gone through twice,
as they were recorded and as they are now known, and the difference is what the corrections make.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from ledger.amending.amendment import Amendment
from ledger.counters.counter import DAY, Count, Counter, Standing, period_in, standing
from ledger.counters.recounting import (
    ADDED,
    RESET,
    SET,
    SHEET_SET,
    SPENT,
    TICKED,
    after,
    changes_party,
    counted_in,
    is_rested,
    placed_at,
    undone_start,
)
from ledger.engine.view import View
from ledger.journal.entry import Entry
from ledger.journal.steps import Step
from ledger.world.calendar import today
from ledger.world.names import Named
from projections.past.corrections import Correction
from projections.past.moves import Record
from projections.past.places import AMEND, Place

Key = tuple[str, str]
FITTED, CLEARED = "counter.fitted", "counter.cleared"


class _Change(NamedTuple):
    order: Place
    entry: Entry
    # The holder's start and bounds at the time.
    terms: Standing
    # The day or game session that it is of, as far as the counter cares, and the one that it leaves.
    periods: tuple[list[int], list[int]]
    # With no step, a rest, a game or new terms changed the value: back to its start if `by` is None.
    at: int = -1
    step: Step | None = None
    by: int | None = None


class Recounts:
    def __init__(self, then: View, record: Record, corrections: Sequence[Correction]) -> None:
        self.then, self.record = then, record
        self.counting: set[Correction] = set()
        self.touching: dict[Key, list[Correction]] = defaultdict(list)
        for each in corrections:
            for key in each.counts:
                self.touching[key].append(each)
        # A late rest leaves no trace on whoever had no value yet, though another late change may give them one.
        self._rests = [each for each in corrections if each.late and each.late.header.action == RESET]
        for key, found in self.touching.items():
            meant = (it for it in self._rests if it.late and is_rested(record.view, it.late, *key))
            found += [each for each in meant if each not in found]
        # An undo takes a change back, so it bears on a value that another correction has had worked out again.
        self.undos = {
            entry.header.undoes: it for it in corrections for entry in it.entries if entry.header.undoes
        }
        self.as_of = cache(lambda number: record.view.as_of(max(number, 1)))
        self._histories: dict[Key, _History] = {}
        self._values: dict[Key, tuple[int, int]] = {}

    def count(self, correction: Correction, *, counts: bool) -> None:
        (self.counting.add if counts else self.counting.discard)(correction)
        for key in (
            list(self._values)
            if correction in self._rests or any(entry.header.undoes for entry in correction.entries)
            else correction.counts
        ):
            self._values.pop(key, None)

    def is_short(self, correction: Correction) -> bool:
        """G13: whether more would have been spent than there was."""
        return any(value < low for value, low in map(self.value, correction.counts))

    def value(self, key: Key) -> tuple[int, int]:
        """What the holder had, and the least that they could have."""
        if key not in self._values:
            if key not in self._histories:
                self._histories[key] = _History(self, *key)
            self._values[key] = self._histories[key].value()
        return self._values[key]


class _History:
    """One holder's changes to one counter."""

    def __init__(self, recounts: Recounts, ref: str, holder: str) -> None:
        self.recounts, self.then, self.record = recounts, recounts.then, recounts.record
        self.ref, self.holder, self.id = ref, holder, Count.blank(f"{ref}/{holder}").id
        self.corrections = recounts.touching[ref, holder]
        self.since, entries = self._stretch()
        self.first = self._standing(self.since)
        self.changes = sorted(
            [*self._recorded(entries), *self._late()], key=lambda each: (each.order, each.at)
        )

    @cached_property
    def _first_known(self) -> View:
        """A counter that was made afterwards has the terms that it was made with."""
        if self.then.load(Named, self.ref).name:
            return self.then
        return self.recounts.as_of(min(each.root for each in self.corrections) - 1)

    def _standing(self, number: int | None) -> Standing:
        """As the record stood after that entry, or else at the moment itself."""
        view = self.then if number is None else self.recounts.as_of(number)
        if view.load(Named, self.ref).name:
            return standing(view, self.ref, self.holder)
        counter = self._counter(view)
        return Standing(counter.start, counter.start, counter.low, counter.high)

    def _counter(self, view: View) -> Counter:
        known = (each.load(Counter, self.ref) for each in (view, self._first_known, self.record.view))
        return next((each for each in known if each.exists), Counter.blank(self.ref))

    def _period(self, view: View, day: int | None = None) -> list[int]:
        counter = self._counter(view)
        period = period_in(view, counter, self.holder)
        return [day, *period[1:]] if day and DAY in counter.resets else period

    def _period_at(self, number: int, day: int | None = None) -> list[int]:
        """After that entry."""
        view = self.recounts.as_of(number)
        period = self._period(view, day)
        if start := undone_start(self.then, view, self._counter(view), period):
            return self._period_at(start - 1, day or today(view))
        return period

    def _stretch(self) -> tuple[int, list[Entry]]:
        """From before the earliest correction, and before anything that was amended, undone or worked in late meanwhile."""
        undos = [
            each
            for each in self.recounts.undos.values()
            if any(row.originator_id == self.id for entry in each.entries for row in entry.events)
        ]
        since = min(
            each.place.position if each.late else each.root - 1 for each in (*self.corrections, *undos)
        )
        while True:
            numbers = {*self.then.timeline.touching(self.id, since)}
            # A rest or a change of party passes over whoever has never had a value of their own.
            sql = "SELECT entry FROM entries WHERE action IN (?, ?) AND entry > ? AND entry <= ?"
            numbers.update(
                row[0] for row in self.record.model.query(sql, RESET, SHEET_SET, since, self.then.head.number)
            )
            entries = [
                entry
                for entry in self.then.entries(sorted(numbers))
                if entry.header.action != RESET or self.ref in entry.header.args["counters"]
                if entry.header.action != SHEET_SET or changes_party(entry, self.holder)
            ]
            headers = (entry.header for entry in entries)
            links = (it.corrects if it.action == AMEND else it.undoes for it in headers)
            starts = [
                *(link - 1 for link in links if link),
                *(it.after for it in map(placed_at, entries) if it),
            ]
            if (earliest := min(starts, default=since)) >= since:
                break
            since = earliest
        self.record.rows.fetch(entry.number for entry in entries)
        return since, sorted(filter(self._stood, entries), key=lambda entry: entry.number)

    def _stood(self, entry: Entry) -> bool:
        undone_by = self.record.rows[entry.number]["undone_by"]
        is_undone = undone_by is not None and undone_by <= self.then.head.number
        return not (is_undone or self.record.changed_by(entry.number))

    def _recorded(self, entries: list[Entry]) -> Iterator[_Change]:
        self.then.load_each(Amendment, (str(entry.number) for entry in entries))
        terms, version = self.first, None
        for entry in entries:
            # Loading the terms is slow, so it is done only where they may have changed.
            was, version = version, entry.header.reads.get(Counter.blank(self.ref).id)
            if version != was or self._facts(entry, FITTED, CLEARED):
                terms = self._standing(entry.number)
            if placed_at(entry):
                place = self.record.rows.place(entry.number)
                period = self._period_at(place.position, place.day)
                yield from self._changes_in(entry, place, self._standing(place.position), period)
            else:
                place = Place(entry.number, False, entry.header.day, entry.number, None)
                yield from self._changes_in(entry, place, terms, None)

    def _late(self) -> Iterator[_Change]:
        for entry, place in ((each.late, each.place) for each in self.corrections if each.late):
            terms = self._standing(entry.number if self._facts(entry, FITTED) else place.position)
            yield from self._changes_in(entry, place, terms, self._period_at(place.position, place.day))

    def _facts(self, entry: Entry, *topics: str) -> list[list[int] | None]:
        return [fields.get("period") for row, fields in entry.facts(*topics) if row.originator_id == self.id]

    def _changes_in(
        self, entry: Entry, place: Place, terms: Standing, period: list[int] | None
    ) -> Iterator[_Change]:
        """`period` is a late entry's. Any other has its own."""
        periods = [
            (each or []) if period is None else period for each in self._facts(entry, "counter.counted")
        ]
        told = [(at, step) for at, step in enumerate(entry.steps) if self._is_ours(step)]
        if told and len(told) == len(periods):
            for (at, step), each in zip(told, periods, strict=True):
                yield _Change(place, entry, terms, (each, each), at, step)
        elif not periods and changes_party(entry, self.holder):
            before, following = (self._period(self.recounts.as_of(entry.number - back)) for back in (1, 0))
            yield _Change(place, entry, terms, (before, following), by=0)
        elif periods or is_rested(self.record.view, entry, self.ref, self.holder):
            before = self._period(self.recounts.as_of(entry.number - 1)) if period is None else period
            by = None
            if entry.header.action != RESET:
                has = self._standing(entry.number)
                by = has.value - has.bounded(self._standing(entry.number - 1).value)
            yield _Change(place, entry, terms, (before, periods[-1] if periods else before), by=by)

    def _is_ours(self, step: Step) -> bool:
        if step.key not in (ADDED, SPENT, SET, TICKED, RESET):
            return False
        ref, holders = counted_in(step)
        return ref == self.ref and self.holder in holders

    def value(self) -> tuple[int, int]:
        has, counting, undos = self._standing(None), self.recounts.counting, self.recounts.undos
        counted = {each.root: each for each in counting}
        last = self.then.head.number
        recorded = [each for each in self.changes if each.entry.number <= last]
        known = [
            change._replace(
                step=_amended(change, self._as_it_stood(change), counted.get(change.entry.number))
            )
            for change in self.changes
            if (change.entry.number in counted or change.entry.number <= last)
            and undos.get(change.entry.number) not in counting
        ]
        was = self._outcome([each._replace(step=self._as_it_stood(each)) for each in recorded], has)
        return has.value + self._outcome(known, has) - was, has.low

    def _as_it_stood(self, change: _Change) -> Step | None:
        amendment = self.then.load(Amendment, str(change.entry.number))
        return change.step and change.step._replace(values=amendment.values_of(change.at, change.step.values))

    def _outcome(self, changes: list[_Change], last: Standing) -> int:
        value, period = self.first.value, self._period_at(self.since)
        # A maximum of their own that was given late, which holds until they were next given one.
        own: Standing | None = None

        def with_own(terms: Standing) -> Standing:
            return terms._replace(start=own.start, high=own.high) if own else terms

        for place, entry, terms, (before, following), _, step, by in changes:
            if self._facts(entry, FITTED, CLEARED):
                own = terms if place.is_late else None
            terms = with_own(terms)
            value, period = value if before == period else terms.start, following
            if step is None:
                value = terms.start if by is None else terms.bounded(terms.bounded(value) + by)
            elif step.key == RESET:
                value = terms.start
            else:
                is_paid = step.key == SPENT and step.rule == "G13" and not entry.header.overrule
                value = after(step, value, terms, may_overdraw=is_paid)
        return value if period == self._period(self.then) else with_own(last).start


def _amended(change: _Change, step: Step | None, correction: Correction | None) -> Step | None:
    """The step with the values that the correction's last word on it gives."""
    if step is None or correction is None:
        return step
    amendment = correction.record.view.load(Amendment, str(correction.root))
    return step._replace(values=amendment.values_of(change.at, (change.step or step).values))
