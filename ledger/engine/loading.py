"""Loading aggregates through eventsourcing's repository, as of any entry and with unsaved events on top."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any
from uuid import UUID

from eventsourcing.application import Repository
from eventsourcing.persistence import AggregateRecorder, EventStore, JSONTranscoder, Mapper, StoredEvent

from ledger.engine.aggregate import Aggregate, Fact, Reverted, blank, fact_in
from ledger.errors import Damaged
from ledger.journal.encoding import Json, decode, encode
from ledger.journal.row import EventRow, row_of
from ledger.store.histories import History
from ledger.store.snapshots import snapshot_row
from ledger.store.store import Store

SNAPSHOT_EVERY = 20


class Snapshot(Fact):
    state: Json


def snapshot_of(aggregate: Aggregate) -> StoredEvent:
    return snapshot_row(aggregate.id, aggregate.version, encode(aggregate.state()))


def snapshot_is_due(event: EventRow) -> bool:
    # One after each revert keeps a load from chasing a long line of them.
    return event.originator_version % SNAPSHOT_EVERY == 0 or event.topic == Reverted.TOPIC


class _FactMapper(Mapper[str]):
    def to_domain_event(self, stored_event: StoredEvent) -> Fact:
        return fact_in(row_of(stored_event))


class _SnapshotMapper(Mapper[str]):
    def to_domain_event(self, stored_event: StoredEvent) -> Fact:
        return Snapshot(originator_version=stored_event.originator_version, state=decode(stored_event.state))


class _Layer(AggregateRecorder):
    """A stored table as far as the loader may see it, with rows inserted here kept in memory."""

    def __init__(self, stored: Callable[[], AggregateRecorder]) -> None:
        self.stored = stored
        self.unsaved: dict[str, list[StoredEvent]] = {}
        # The stored rows of the aggregate being loaded, if they were fetched ahead.
        self.fetched: Sequence[StoredEvent] | None = None

    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        for row in stored_events:
            self.unsaved.setdefault(str(row.originator_id), []).append(row)

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Sequence[StoredEvent]:
        key = str(originator_id)
        rows = self.fetched
        if rows is None:
            rows = self.stored().select_events(key, gt=gt, lte=lte, desc=desc, limit=limit)
        rows = [
            row
            for row in (*rows, *self.unsaved.get(key, ()))
            if row.originator_version > (gt or 0) and (lte is None or row.originator_version <= lte)
        ]
        return sorted(rows, key=lambda row: row.originator_version, reverse=desc)[:limit]


class Loader:
    """It sees the stored events up to entry `at`, or all of them. `recent` says that few entries follow that one."""

    def __init__(self, store: Store, at: int | None = None, *, recent: bool = False) -> None:
        self.store = store
        self.at = at
        self.recent = recent
        self.events = _Layer(lambda: store.events)
        self.snapshots = _Layer(lambda: store.snapshots)
        self.repository = Repository[str](
            EventStore(_FactMapper(JSONTranscoder()), self.events),
            snapshot_store=EventStore(_SnapshotMapper(JSONTranscoder()), self.snapshots),
        )

    def load(self, aggregate_id: str, version: int | None = None) -> Aggregate:
        """At its last version, or at an earlier one."""
        history = self.store.histories([aggregate_id], self.at, recent=self.recent)[aggregate_id]
        if version is not None and any(row.originator_version > version for row in history.snapshots):
            return self._get(aggregate_id, version, None)
        return self._get(aggregate_id, version, history)

    def load_all(self, aggregate_ids: Collection[str]) -> dict[str, Aggregate]:
        """Each at its last version, with one trip to the store."""
        histories = self.store.histories(aggregate_ids, self.at, recent=self.recent)
        return {key: self._get(key, None, history) for key, history in histories.items()}

    def _get(self, aggregate_id: str, version: int | None, history: History | None) -> Aggregate:
        """Without a history, `version` is a stored one that may be seen, and the repository looks it up."""
        self.snapshots.fetched, self.events.fetched = history or (None, None)

        def project(_: Any, facts: Iterable[Any]) -> Any:
            return self._fold(aggregate_id, list(facts))

        aggregate: Aggregate = self.repository.get(aggregate_id, version=version, projector_func=project)
        return aggregate

    def _fold(self, aggregate_id: str, facts: list[Fact]) -> Aggregate:
        aggregate = blank(aggregate_id)
        if facts and isinstance(first := facts[0], Snapshot):
            aggregate.restore(first.state, first.originator_version)
            facts = facts[1:]
        base = aggregate.version
        latest = base + len(facts)
        if facts and facts[-1].originator_version != latest:
            raise Damaged(f"An event of {aggregate_id} is missing.")
        # Walk back from the newest event, leaping over whatever a revert took back.
        live, version = [], latest
        while version > base:
            fact = facts[version - base - 1]
            if not isinstance(fact, Reverted):
                live.append(fact)
                version -= 1
            elif type(getattr(fact, "to", None)) is int and 0 <= fact.to < version:
                version = fact.to
            else:
                raise Damaged(f"Version {version} of {aggregate_id} reverts to no earlier version.")
        if version < base:
            aggregate = self.load(aggregate_id, version)
        for fact in reversed(live):
            aggregate.evolve(fact)
        aggregate.version = latest
        return aggregate
