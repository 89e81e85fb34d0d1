"""A list that holds the rows of a long sheet in little memory."""

import pickle
import zlib
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")
BATCH = 2000


class Packed(Generic[T]):
    """Items are compressed in batches, and unpacked a batch at a time."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._batches: list[bytes] = []
        self._latest: list[T] = []
        for item in items:
            self.append(item)

    def append(self, item: T) -> None:
        self._latest.append(item)
        if len(self._latest) == BATCH:
            self._batches.append(zlib.compress(pickle.dumps(self._latest), level=1))
            self._latest = []

    def __len__(self) -> int:
        return BATCH * len(self._batches) + len(self._latest)

    def __iter__(self) -> Iterator[T]:
        for batch in self._batches:
            yield from pickle.loads(zlib.decompress(batch))
        yield from self._latest

    def __reversed__(self) -> Iterator[T]:
        yield from reversed(self._latest)
        for batch in reversed(self._batches):
            yield from reversed(pickle.loads(zlib.decompress(batch)))
