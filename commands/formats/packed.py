"""A list that holds the rows of a long sheet in little memory."""

import pickle
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any, Generic, TypeVar

T = TypeVar("T")
BATCH = 2000


class Packed(Generic[T]):
    """Items, all of one class, are compressed in batches, and unpacked a batch at a time."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._batches: list[bytes] = []
        self._latest: list[T] = []
        for item in items:
            self.append(item)

    def append(self, item: T) -> None:
        self._latest.append(item)
        if len(self._latest) == BATCH:
            self._batches.append(_pack(self._latest))
            self._latest = []

    def __len__(self) -> int:
        return BATCH * len(self._batches) + len(self._latest)

    def __iter__(self) -> Iterator[T]:
        return chain(chain.from_iterable(map(_unpack, self._batches)), self._latest)

    def __reversed__(self) -> Iterator[T]:
        yield from reversed(self._latest)
        for batch in reversed(self._batches):
            yield from reversed(_unpack(batch))


def _pack(items: list[Any]) -> bytes:
    # Plain tuples are pickled several times as fast as named ones.
    kind = type(items[0])
    plain = list(map(tuple, items)) if issubclass(kind, tuple) else items
    return zlib.compress(pickle.dumps((kind, plain)), level=1)


def _unpack(batch: bytes) -> list[Any]:
    kind, plain = pickle.loads(zlib.decompress(batch))
    return list(map(partial(tuple.__new__, kind), plain) if issubclass(kind, tuple) else plain)
