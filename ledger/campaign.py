"""An open campaign: read it as of any entry, or change it under the lock."""

from collections.abc import Iterator
from contextlib import contextmanager

from ledger.engine.caches import ensure_caches
from ledger.engine.timeline import Timeline
from ledger.engine.unit_of_work import UnitOfWork
from ledger.engine.view import View
from ledger.errors import Unusable
from ledger.store.files import open_store
from ledger.store.location import Location
from ledger.store.store import Store


class StoredCampaign:
    def __init__(self, store: Store) -> None:
        self.store = store

    @classmethod
    def open(cls, location: Location) -> "StoredCampaign":
        return cls(open_store(location))

    def close(self) -> None:
        self.store.close()

    @contextmanager
    def reading(self, at: int | None = None) -> Iterator[View]:
        ensure_caches(self.store)
        with self.store.connection.transaction(commit=False):
            yield View(Timeline(self.store, at))

    @contextmanager
    def changing(self, *, save: bool = True) -> Iterator[UnitOfWork]:
        """Everything performed in the block is saved together when it ends, or not at all."""
        connection = self.store.connection
        if save and connection.read_only:
            raise Unusable(*connection.why_read_only())
        ensure_caches(self.store)
        with connection.transaction(commit=save):
            self.store.check_tail()
            timeline = Timeline(self.store)
            yield UnitOfWork(timeline)
            if save:
                timeline.save()
