"""An open campaign: read it as of any entry, or change it under the lock."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ledger.engine.caches import ensure_caches
from ledger.engine.timeline import Timeline
from ledger.engine.unit_of_work import UnitOfWork
from ledger.engine.view import View
from ledger.errors import Unusable
from ledger.journal.entry import Head
from ledger.store.files import open_store
from ledger.store.location import Location
from ledger.store.store import Store


class _RollBack(Exception):
    """Ends a dry run's transaction."""


class StoredCampaign:
    """It may stay open for hours, with one thread using it at a time. It holds no lock between calls.

    The aggregates that one call loaded serve the next, as long as nobody else has saved an entry.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        # The timeline of the last call, if that ended well.
        self._last: Timeline | None = None
        # The last entry that was saved from here, which need not be checked before the next.
        self._saved: Head | None = None

    @classmethod
    def open(cls, location: Location) -> "StoredCampaign":
        return cls(open_store(location))

    def close(self) -> None:
        self._last = None
        self.store.close()

    @contextmanager
    def reading(self, at: int | None = None) -> Iterator[View]:
        """The campaign as it is now, or after entry `at`. It holds no lock, and sees nothing saved meanwhile."""
        if at is not None:
            ensure_caches(self.store)
            yield View(Timeline(self.store, at))
            return
        timeline = self._present()
        yield View(timeline)
        self._last = timeline

    @contextmanager
    def changing(self, *, save: bool = True) -> Iterator[UnitOfWork]:
        """Everything performed in the block is saved together when it ends, or not at all.

        A long job may call `work.timeline.save()` part-way, to free memory. That commits nothing.
        """
        connection = self.store.connection
        if save and connection.read_only:
            raise Unusable(*connection.why_read_only())
        with suppress(_RollBack), connection.transaction(commit=True):
            timeline = self._present()
            if timeline.head != self._saved:
                self.store.check_tail()
            yield UnitOfWork(timeline)
            if save:
                timeline.save()
            elif not connection.read_only:
                raise _RollBack
        if save:
            self._saved = timeline.head
        if save or not timeline.last_unsaved:
            self._last = timeline

    def _present(self) -> Timeline:
        last, self._last = self._last, None
        timeline = Timeline(self.store, head=ensure_caches(self.store))
        if last is not None:
            timeline.take_over(last)
        return timeline
