"""Loading aggregates from their snapshots and events, as of any entry and with unsaved events on top."""

from collections.abc import Collection, Iterable

from ledger.engine.aggregate import Aggregate, Reverted, blank, fact_in
from ledger.errors import Damaged
from ledger.journal.encoding import decode, encode
from ledger.journal.row import EventRow
from ledger.store.histories import History
from ledger.store.read_ahead import ReadAhead
from ledger.store.snapshots import snapshot_row
from ledger.store.store import Store

SNAPSHOT_EVERY = 20


def snapshot_of(aggregate: Aggregate) -> EventRow:
    return snapshot_row(aggregate.id, aggregate.version, encode(aggregate.state()))


def snapshot_is_due(event: EventRow) -> bool:
    # One after each revert keeps a load from chasing a long line of them.
    return event.originator_version % SNAPSHOT_EVERY == 0 or event.topic == Reverted.TOPIC


class Unsaved(dict[str, list[EventRow]]):
    """Rows that are only in memory, by aggregate."""

    def __init__(self) -> None:
        # Each as an id starts, such as "purse:".
        self.kinds: set[str] = set()

    def add(self, rows: Iterable[EventRow]) -> None:
        for row in rows:
            if row.originator_id not in self:
                self.kinds.add(row.originator_id.partition(":")[0] + ":")
            self.setdefault(row.originator_id, []).append(row)

    def may_have(self, prefix: str) -> bool:
        """Whether an id that starts so could be among them."""
        return any(kind.startswith(prefix) or prefix.startswith(kind) for kind in self.kinds)

    def clear(self) -> None:
        super().clear()
        self.kinds.clear()


class Loader:
    """It sees the stored events up to entry `at`, or all of them. `recent` says that few entries follow that one."""

    def __init__(self, store: Store, at: int | None = None, *, recent: bool = False) -> None:
        self.store = store
        self.stored = ReadAhead(store, at, recent=recent)
        self.events = Unsaved()
        self.snapshots = Unsaved()

    def move_to(self, at: int) -> None:
        """A job that goes from entry to entry holds what it has loaded, so it does not read ahead again."""
        self.stored = ReadAhead(self.store, at, recent=self.stored.recent, wanted=False)

    def load(self, aggregate_id: str, version: int | None = None) -> Aggregate:
        """At its last version, or at an earlier one."""
        stored = self.stored.histories([aggregate_id])[aggregate_id]
        if version is not None and any(row.originator_version > version for row in stored.snapshots):
            stored = self.store.history_until(aggregate_id, version)
        return self._fold(aggregate_id, self._with_unsaved(aggregate_id, stored, version))

    def load_all(self, aggregate_ids: Collection[str]) -> dict[str, Aggregate]:
        """Each at its last version, with one trip to the store."""
        histories = self.stored.histories(aggregate_ids)
        return {key: self._fold(key, self._with_unsaved(key, stored)) for key, stored in histories.items()}

    def _with_unsaved(self, aggregate_id: str, stored: History, version: int | None = None) -> History:
        """The latest snapshot up to that version, and the events from there on, in order."""

        def in_order(rows: Iterable[EventRow]) -> list[EventRow]:
            return sorted(row for row in rows if version is None or row.originator_version <= version)

        snapshots = in_order([*stored.snapshots, *self.snapshots.get(aggregate_id, ())])[-1:]
        base = snapshots[0].originator_version if snapshots else 0
        events = in_order([*stored.events, *self.events.get(aggregate_id, ())])
        return History(snapshots, [row for row in events if row.originator_version > base])

    def _fold(self, aggregate_id: str, history: History) -> Aggregate:
        aggregate, events = blank(aggregate_id), history.events
        for snapshot in history.snapshots:
            aggregate.restore(decode(snapshot.state), snapshot.originator_version)
        base = aggregate.version
        latest = base + len(events)
        if events and events[-1].originator_version != latest:
            raise Damaged(f"An event of {aggregate_id} is missing.")
        # Walk back from the newest event, leaping over whatever a revert took back.
        live, version = [], latest
        while version > base:
            row = events[version - base - 1]
            if row.topic != Reverted.TOPIC:
                live.append(row)
                version -= 1
            elif type(to := getattr(fact_in(row), "to", None)) is int and 0 <= to < version:
                version = to
            else:
                raise Damaged(f"Version {version} of {aggregate_id} reverts to no earlier version.")
        if version < base:
            aggregate = self.load(aggregate_id, version)
        for row in reversed(live):
            aggregate.evolve_from(row, decode(row.state))
        aggregate.version = latest
        return aggregate
