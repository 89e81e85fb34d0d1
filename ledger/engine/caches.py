"""Rebuilding the index from the journal."""

from itertools import islice

from ledger.engine.aggregate import class_of
from ledger.engine.loading import Loader
from ledger.engine.timeline import tracks_openness
from ledger.journal.entry import Head
from ledger.store.index import touches_of
from ledger.store.store import Store


def ensure_caches(store: Store) -> Head:
    """Rebuild the caches unless they reach the journal's last entry. Returns that entry's head."""
    if head := store.indexed_head():
        return head
    with store.connection.transaction(commit=True):
        # Another command may have rebuilt them while this one waited.
        if head := store.indexed_head():
            return head
        # Snapshots may be as stale as the index, and are taken again as play goes on, or by `verify`.
        store.snapshots.reset()
        rebuild_index(store)
        return store.head()


def rebuild_index(store: Store) -> None:
    with store.connection.transaction(commit=True):
        store.index.reset()
        written: set[str] = set()
        entries = store.entries()
        while batch := list(islice(entries, 1000)):
            store.index.add(touches_of(batch), batch[-1].head)
            written.update(event.originator_id for entry in batch for event in entry.events)
        tracked = Loader(store).load_all({key for key in written if tracks_openness(class_of(key))})
        store.index.mark_open({key: aggregate.open_until() for key, aggregate in tracked.items()})
