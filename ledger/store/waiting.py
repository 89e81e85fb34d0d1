"""Telling someone that a command is waiting for another to let go of the campaign."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# A shorter wait is not worth a word.
QUIET_MILLISECONDS = 1000

_LISTENER: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


@contextmanager
def listening_for_waits(listener: Callable[[str], None]) -> Iterator[None]:
    """Within the block, the listener is given the campaign's name whenever a wait for its lock grows long."""
    token = _LISTENER.set(listener)
    try:
        yield
    finally:
        _LISTENER.reset(token)


def anyone_listens() -> bool:
    return _LISTENER.get() is not None


def tell_of_wait(name: str) -> None:
    if listener := _LISTENER.get():
        listener(name)
