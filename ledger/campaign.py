"""An open campaign: read it as of any entry, or change it under the lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ledger.engine.caches import ensure_caches
from ledger.engine.timeline import Timeline
from ledger.engine.view import View
from ledger.engine.work import Work
from ledger.errors import Unusable
from ledger.store.files import open_store
from ledger.store.store import Store


class Campaign:
    def __init__(self, store: Store) -> None:
        self.store = store

    @classmethod
    def open(cls, path: Path) -> "Campaign":
        return cls(open_store(path))

    def close(self) -> None:
        self.store.close()

    @contextmanager
    def reading(self, at: int | None = None) -> Iterator[View]:
        ensure_caches(self.store)
        with self.store.connection.transaction(commit=False):
            yield View(Timeline(self.store, at))

    @contextmanager
    def changing(self, *, save: bool = True) -> Iterator[Work]:
        """Everything performed in the block is saved together when it ends, or not at all."""
        connection = self.store.connection
        if save and connection.read_only:
            raise Unusable(
                f"{connection.name} or its folder is read-only, so nothing was changed.",
                "Make it writable, or work on a copy.",
            )
        ensure_caches(self.store)
        with connection.transaction(commit=save):
            self.store.check_tail()
            timeline = Timeline(self.store)
            yield Work(timeline)
            if save:
                timeline.save()
