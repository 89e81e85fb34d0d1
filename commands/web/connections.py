"""Dropping connections that keep the table waiting. uvicorn times only the pause between two requests."""

import asyncio
import sys
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

PATIENCE_SECONDS = 10
# Each further piece of an upload earns that time again.
PIECE = 16 * 1024
MOST_WAITED_FOR = 2000
# Each connection is an open file, and so is much else.
FILES_FOR_EACH = 4


def make_room() -> int:
    """Let this process open enough files, and say how many connections it can wait for. macOS starts at 256 files."""
    if sys.platform == "win32":
        return MOST_WAITED_FOR
    # Windows has no such module.
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = max(allowed, min(most, MOST_WAITED_FOR * FILES_FOR_EACH))
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
    return min(MOST_WAITED_FOR, allowed // FILES_FOR_EACH)


class Connection(H11Protocol):
    """`waited_for` is shared by a server's connections. It holds those that owe a request, the longest silent first.

    When it is full the first is dropped, so that there is always room for a newcomer.
    """

    def __init__(self, waited_for: dict["Connection", None], room: int, **given: Any) -> None:
        super().__init__(**given)
        self._waited_for, self._room = waited_for, room
        self._timer: asyncio.TimerHandle | None = None
        self._received = self._unsent = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._allow_time()
        while len(self._waited_for) > self._room:
            next(iter(self._waited_for))._drop()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._received += len(data)
        if self._received >= PIECE or not self._owes_a_request():
            self._allow_time()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._allow_time()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._forget()

    def shutdown(self) -> None:
        if self.cycle and self.cycle.more_body:
            self._drop()
        else:
            super().shutdown()

    def _owes_a_request(self) -> bool:
        is_unanswered = self.cycle is not None and not self.cycle.response_complete
        return not is_unanswered or (self.cycle.more_body and not self.flow.read_paused)

    def _allow_time(self) -> None:
        self._forget()
        if self in self.connections:
            self._received, self._timer = 0, self.loop.call_later(PATIENCE_SECONDS, self._time_is_up)
            if self._owes_a_request():
                self._waited_for[self] = None

    def _time_is_up(self) -> None:
        """An answer that is still being taken, however slowly, is let finish."""
        unsent, before = self.transport.get_write_buffer_size(), self._unsent
        self._unsent = unsent
        if unsent == before if unsent else self._owes_a_request():
            self._drop()
        else:
            self._allow_time()

    def _drop(self) -> None:
        self._forget()
        self.transport.abort()

    def _forget(self) -> None:
        self._waited_for.pop(self, None)
        if self._timer:
            self._timer.cancel()
