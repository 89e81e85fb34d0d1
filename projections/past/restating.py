"""The aggregates that hold purses, things, counters and debts, as they were once corrections are counted."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import deepcopy
from typing import TypeVar, cast

from ledger.counters.counter import Count, Counter, period_in
from ledger.counters.recounting import RESET
from ledger.dues.debts import Debt
from ledger.dues.due import Due, Reminder
from ledger.dues.schedules import Schedule
from ledger.dues.threads import Thread
from ledger.engine.aggregate import Aggregate, Reverted, blank
from ledger.engine.loading import snapshot_of
from ledger.engine.view import View
from ledger.items.item import ITEM, Holders, Holding, Singled
from ledger.journal.encoding import decode
from ledger.journal.entry import Entry
from ledger.journal.row import EventRow
from ledger.money.purse import Purse
from ledger.world.heirs import MONEY
from ledger.world.names import Name, Named, creation_order, kind_of, name_key
from ledger.world.sheet import Sheet
from projections.past.corrections import Correction, aggregate_of
from projections.past.levels import Levels
from projections.past.moves import Amended, Record
from projections.past.places import AMEND

A = TypeVar("A", bound=Aggregate)

# What an undo takes back, besides money and things.
UNDONE = (
    *("named", "name", "sheet", "item", "item.singled", "counter", "counter.count"),
    *("debt", "schedule", "thread", "amend", "prep"),
)
# The events of a late entry that hold as they are, wherever they are put. Those of DUES do too.
LATE = (
    *("named.retired", "named.returned", "item.described", "item.fitted", "item.stripped"),
    *("counter.defined", "counter.fitted", "prep.kept"),
)
DUES = ("debt", "schedule", "thread")
BEGINNINGS = ("debt.incurred", "schedule.began", "thread.opened")
AMENDED = ("amend.restated", "schedule.restated", "schedule.reworded", "debt.reworded", "thread.reworded")
# For each kind of thing, the aggregate that it starts out with, besides its name.
OWN = {"pc": "sheet", "npc": "sheet", "clock": "counter"} | {
    it: it for it in ("item", "counter", "faction", "place")
}
OWED = ("debt.added", "debt.raised", "debt.lent", "due.unpaid", "due.missed")


class Restating:
    def __init__(self, then: View, record: Record) -> None:
        self.then, self.record = then, record
        self._changed: dict[str, Aggregate] = {}
        # By aggregate, the entries that changed it.
        self.causes: dict[str, set[int]] = defaultdict(set)
        self._cause: Sequence[int] = ()

    def states(self) -> list[EventRow]:
        """A snapshot of each one that differs, which is newer than any of its events by then."""
        found = []
        for key, aggregate in self._changed.items():
            if aggregate.state() != (stood := self.then.timeline.hold(key)).state():
                aggregate.version = stood.version + 1
                found.append(snapshot_of(aggregate))
        return found

    def _copy(self, key: str, source: Aggregate | None = None) -> Aggregate:
        """It is changed by setting its state, since an event could be triggered only in an action."""
        if source is not None or key not in self._changed:
            source = source or self.then.timeline.hold(key)
            self._changed[key] = blank(key)
            self._changed[key].restore(deepcopy(source.state()), source.version)
        self.causes[key].update(self._cause)
        return self._changed[key]

    def _get(self, kind: type[A], key: str) -> A:
        return cast(A, self._copy(f"{kind.KIND}:{key}"))

    def take(self, corrections: Sequence[Correction], levels: Levels) -> None:
        entries = [(entry, each) for each in corrections for entry in each.entries]
        for entry, each in sorted(entries, key=lambda pair: pair[0].number):
            self._cause = [entry.number]
            if entry.header.undoes:
                self._revert(entry)
            elif entry.header.action == AMEND:
                self._follow(row for row in entry.events if row.topic in AMENDED)
            else:
                self._take_late(entry, each)
        for each in corrections:
            self._cause = each.numbers
            for amended in each.amended:
                self._amend_debt(amended)
            for set_off in each.set_offs:
                if (debt := self._get(Debt, set_off.debt.key)).entry:
                    debt.amount -= set_off.amount
            for holder, what in each.gains:
                self._copy(aggregate_of(holder, what))
            for key in each.counts:
                self._get(Count, "/".join(key))
            if each.late and each.late.header.action != RESET:
                self._fit_items(each.counts)
        self._cause = ()
        self._set_levels(levels)
        self._set_counts(levels, {key for each in corrections for key in each.counts})
        self._set_reminders()

    def _fit_items(self, counts: Iterable[tuple[str, str]]) -> None:
        """A thing has a counter from its first change, even if a later one was recorded first."""
        for ref, item in (each for each in counts if kind_of(each[1]) == ITEM):
            if ref not in (singled := self._get(Singled, item)).counters:
                singled.counters = [*singled.counters, ref]

    def _revert(self, undo: Entry) -> None:
        for row in (each for each in undo.events if each.topic == Reverted.TOPIC):
            kind, _, key = row.originator_id.partition(":")
            if (Due.from_key(key).kind if kind == Reminder.KIND else kind) in UNDONE:
                earlier = self.then.timeline.loader.load(row.originator_id, decode(row.state)["to"])
                self._copy(row.originator_id, earlier)

    def _follow(self, events: Iterable[EventRow]) -> None:
        """What was done to a debt, a schedule or a thread that did not yet exist is passed over."""
        for row in events:
            aggregate = self._copy(row.originator_id)
            may_be_missing = kind_of(row.originator_id) in DUES and row.topic not in BEGINNINGS
            if aggregate.exists or not may_be_missing:
                aggregate.evolve_from(row, decode(row.state))

    def _take_late(self, entry: Entry, correction: Correction) -> None:
        for ref in correction.refs:
            self._bring_in(ref, entry.number)
        self._follow(row for row in entry.events if row.topic in LATE or kind_of(row[0]) in DUES)
        for row, _ in entry.facts("debt.incurred"):
            cast(Debt, self._copy(row.originator_id)).day = correction.place.day

    def _bring_in(self, ref: str, late: int) -> None:
        """Whatever was added to the ledger afterwards must have been there already."""
        if self._get(Named, ref).name:
            return
        known, first = (self.record.view.as_of(number) for number in (late, creation_order(ref)[0]))
        name = known.load(Named, ref).name
        if self._get(Name, name_key(kind_of(ref), name)).bearer:
            name = f"{name} ({late})"
        self._get(Name, name_key(kind_of(ref), name)).bearer = ref
        self._get(Named, ref).name = name
        if kind := OWN.get(kind_of(ref)):
            source = first if first.load(Named, ref).name else known
            self._copy(f"{kind}:{ref}", source.timeline.hold(f"{kind}:{ref}"))
        if party := self._get(Sheet, ref).party:
            self._bring_in(party, late)

    def _amend_debt(self, amended: Amended) -> None:
        key, told, more = amended.step.key, amended.step.values, amended.now - amended.was
        if key in (*OWED, "debt.paid") and (debt := self._get(Debt, str(told["id"]))).entry:
            if key in OWED:
                debt.amount += more
            else:
                debt.repaid.append([told["payer"], told["payee"], more])

    def _set_levels(self, levels: Levels) -> None:
        for holder, what in levels.gains:
            if what == MONEY:
                self._get(Purse, holder).balance = levels.of(holder, what)
        for (holder, item), count in levels.holdings():
            self._get(Holding, f"{holder}/{item}").count = count
            if count and holder not in (holders := self._get(Holders, item)).ever:
                holders.ever.append(holder)

    def _set_counts(self, levels: Levels, keys: Iterable[tuple[str, str]]) -> None:
        for ref, holder in keys:
            count, counter = self._get(Count, f"{ref}/{holder}"), self._get(Counter, ref)
            value, low = levels.recounts.value((ref, holder))
            high = counter.high if count.high is None else count.high
            count.value = max(low, value if high is None else min(value, high))
            count.period = period_in(self.then, counter, holder)

    def _set_reminders(self) -> None:
        for each in [it for it in self._changed.values() if isinstance(it, Debt | Schedule | Thread)]:
            if each.due:
                self._get(Reminder, Due(each.due, each.KIND, each.number).key).is_set = bool(
                    each.open_until()
                )
