"""An open campaign: read it as of any entry, or change it under the lock."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property

from ledger.engine.caches import ensure_caches
from ledger.engine.timeline import Timeline
from ledger.engine.view import View
from ledger.errors import Unusable
from ledger.journal.entry import Head
from ledger.preliminaries import perform_preliminaries
from ledger.store.files import open_store
from ledger.store.location import Location
from ledger.store.provenance import made_by, unmark
from ledger.store.store import Store
from ledger.store.watch import Watch
from ledger.unit_of_work import UnitOfWork


class _RollBack(Exception):
    """Ends a transaction that is to leave nothing behind."""


class StoredCampaign:
    """It may stay open for hours, with one thread using it at a time. It holds no lock between calls.

    The aggregates that one call loaded serve the next, as long as nobody else has saved an entry.
    """

    def __init__(self, store: Store, location: Location | None = None) -> None:
        """With no `location` it is still being made, so nothing watches it and the ledger adds no entry of its own."""
        self.store = store
        self.location = location
        # The timeline of the last call, if that ended well.
        self._last: Timeline | None = None
        # The last entry that was saved from here, which need not be checked before the next.
        self._saved: Head | None = None

    @classmethod
    def open(cls, location: Location) -> "StoredCampaign":
        return cls(open_store(location), location)

    def close(self) -> None:
        self._last = None
        self.store.close()

    @cached_property
    def watch(self) -> Watch | None:
        return Watch(self.location, self.store) if self.location else None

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

        Any preliminaries come first, and are saved only if the block adds an entry after them.
        A long job may call `work.timeline.save()` part-way, to free memory. That commits nothing.
        """
        connection = self.store.connection
        if save and connection.read_only:
            raise Unusable(*connection.why_read_only())
        with suppress(_RollBack), connection.transaction(commit=True):
            timeline = self._present()
            work, start = UnitOfWork(timeline), timeline.head
            made = self._prepare(work)
            prepared = timeline.head
            yield work
            saves = save and timeline.head != prepared
            if saves:
                timeline.save()
                if made:
                    unmark(self.store)
                unnoted, afresh = self.watch.to_remember(timeline.head) if self.watch else ([], False)
            elif not connection.read_only and (timeline.head != start or not save):
                raise _RollBack
        if saves:
            self._saved = timeline.head
            if self.watch:
                self.watch.memory.note(unnoted, afresh=afresh)
        if saves or timeline.head == start:
            self._last = timeline

    def _prepare(self, work: UnitOfWork) -> str | None:
        """Refuse to build on what is damaged or in doubt, and perform the preliminaries. Returns how it was made."""
        is_news = work.head != self._saved
        if is_news:
            self.store.check_tail()
        if self.watch is None:
            return None
        if sides := self.watch.partings():
            # Only a campaign whose copies have parted needs it.
            from ledger.store.partings import described, refusal

            raise refusal(described(self.watch, sides))
        made = made_by(self.store) if is_news else None
        perform_preliminaries(work, made)
        return made

    def _present(self) -> Timeline:
        last, self._last = self._last, None
        timeline = Timeline(self.store, head=ensure_caches(self.store))
        if last is not None:
            timeline.take_over(last)
        return timeline
