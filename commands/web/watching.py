"""Noting what a view read, so that a seat's part of the page is made again only when that has changed."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import Any, TypeVar, cast

from ledger.engine.aggregate import Aggregate
from ledger.engine.timeline import Timeline
from ledger.engine.view import View

# These read what is already written, which no later entry changes.
SETTLED = ("entry", "entries", "secret", "find_secrets")

T = TypeVar("T")


class Reads:
    def __init__(self) -> None:
        self.ids: set[str] = set()
        # The starts of ids that were listed. The empty one stands for everything.
        self.prefixes: set[str] = set()

    def touched_by(self, changed: Collection[str]) -> bool:
        prefixes = tuple(self.prefixes)
        return any(each in self.ids or each.startswith(prefixes) for each in changed)


class WatchedTimeline:
    """Stands in for a Timeline. Whatever it does not know how to follow counts as reading everything."""

    def __init__(self, timeline: Timeline, reads: Reads) -> None:
        self._timeline, self._reads = timeline, reads

    def note(self, reads: Reads) -> None:
        self._reads.ids |= reads.ids
        self._reads.prefixes |= reads.prefixes

    def hold(self, aggregate_id: str) -> Aggregate:
        self._reads.ids.add(aggregate_id)
        return self._timeline.hold(aggregate_id)

    def hold_all(self, aggregate_ids: Iterable[str]) -> list[Aggregate]:
        wanted = list(aggregate_ids)
        self._reads.ids.update(wanted)
        return self._timeline.hold_all(wanted)

    def ids(self, prefix: str, limit: int = -1) -> list[str]:
        self._reads.prefixes.add(prefix)
        return self._timeline.ids(prefix, limit)

    def open_ids(self, prefix: str, day: int) -> list[str]:
        self._reads.prefixes.add(prefix)
        return self._timeline.open_ids(prefix, day)

    def has_any(self, prefixes: Sequence[str], ask_too: Iterable[str] = ()) -> bool:
        found = self._timeline.has_any(prefixes, ask_too)
        if not found:
            self._reads.prefixes.update(prefixes)
        return found

    def __getattr__(self, name: str) -> Any:
        if name not in SETTLED:
            self._reads.prefixes.add("")
        return getattr(self._timeline, name)


class Kept:
    """Values that are kept until something that they read changes. One may be made from another."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[Any, Reads]] = {}

    def of(self, key: Hashable, view: View, make: Callable[[View], T]) -> T:
        if key not in self._kept:
            reads = Reads()
            self._kept[key] = make(View(cast(Timeline, WatchedTimeline(view.timeline, reads)))), reads
        value, reads = self._kept[key]
        if isinstance(outer := cast(object, view.timeline), WatchedTimeline):
            outer.note(reads)
        return cast(T, value)

    def forget(self, changed: Collection[str]) -> None:
        self._kept = {key: kept for key, kept in self._kept.items() if not kept[1].touched_by(changed)}
