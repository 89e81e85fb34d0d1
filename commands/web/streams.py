"""Keeping every open screen up to date: with server-sent events, or where those do not get through, by polls."""

import asyncio
import json
import logging
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from typing import Any

from starlette.concurrency import run_in_threadpool

from commands.web.links import GM, Viewer
from commands.web.regions import Regions
from commands.web.screens import Frame, Screens
from ledger.errors import LedgerError

# How often to look for an entry that another program saved.
POLL_SECONDS = 0.2
RETRY_MILLISECONDS = 1000
# A page that hears nothing for a few of these says that the table is silent.
BEAT_SECONDS = 2
# A phone that falls asleep leaves its stream open, so a newer one takes the place of the oldest.
MOST_STREAMS_EACH = 8

Message = dict[str, str | int]


class Stream:
    """It holds only the latest frame, so a slow phone skips ahead and costs no memory."""

    def __init__(self, viewer: Viewer, token: str) -> None:
        self.viewer, self.token = viewer, token
        self.frame: Frame | None = None
        # The name of its last event.
        self.ending: str | None = None
        self.woken = asyncio.Event()
        self._shown_at = 0.0

    def show(self, frame: Frame) -> None:
        """Only a frame that was just made keeps up the beat, so a server that is stuck falls silent."""
        if frame != self.frame or time.monotonic() - self._shown_at >= BEAT_SECONDS:
            self.frame, self._shown_at = frame, time.monotonic()
            self.woken.set()

    def end(self, ending: str) -> None:
        self.ending = ending
        self.woken.set()

    async def next_frame(self) -> Frame | None:
        """None once it has ended."""
        await self.woken.wait()
        self.woken.clear()
        return None if self.ending else self.frame


def _mark(*parts: str) -> str:
    return sha256(" ".join(parts).encode()).hexdigest()[:12]


class Streams:
    def __init__(self, screens: Screens, closing: asyncio.Event) -> None:
        self.screens, self._closing = screens, closing
        self._open: list[Stream] = []
        self._changed = asyncio.Event()

    def notify(self) -> None:
        """Something has changed, so there is no need to wait for the next look."""
        self._changed.set()

    async def follow(self) -> None:
        """Hand each stream its frame, for as long as the server runs."""
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), POLL_SECONDS)
            self._changed.clear()
            if self._closing.is_set():
                for stream in self._open:
                    stream.end("unreadable")
            elif streams := list(self._open):
                try:
                    await self._hand_out(streams)
                except Exception as error:
                    # The pages must not look live. They say that the table is out of reach, and try again.
                    for stream in streams:
                        stream.end("unreadable")
                    if not isinstance(error, LedgerError | OSError):
                        logging.getLogger(__name__).exception("The screens could not be made.")

    async def _hand_out(self, streams: list[Stream]) -> None:
        def look() -> tuple[dict[Viewer, Frame], dict[Viewer, str]]:
            # In this order, no frame is newer than the check of who may see it.
            return self.screens.frames({each.viewer for each in streams}), self.screens.table.tokens()

        frames, tokens = await run_in_threadpool(look)
        for stream in streams:
            if stream.viewer in frames and (stream.viewer == GM or tokens.get(stream.viewer) == stream.token):
                stream.show(frames[stream.viewer])
            else:
                stream.end("revoked")

    @contextmanager
    def _opened(self, viewer: Viewer, token: str) -> Iterator[Stream]:
        self._open.append(stream := Stream(viewer, token))
        for oldest in [each for each in self._open if each.viewer == viewer][:-MOST_STREAMS_EACH]:
            oldest.end("crowded")
        self.notify()
        try:
            yield stream
        finally:
            self._open.remove(stream)

    def _update(self, frame: Frame, changed: Regions) -> dict[str, Any]:
        return {
            "seal": frame.head.seal,
            "follows": frame.follows and frame.follows.seal,
            "campaign": self.screens.table.identity,
            "regions": changed,
        }

    async def messages(self, viewer: Viewer, token: str) -> AsyncIterator[Message]:
        """The whole screen, and after that the regions that change."""
        last: Frame | None = None
        with self._opened(viewer, token) as stream:
            while frame := await stream.next_frame():
                if frame == last:
                    yield {"event": "beat", "data": "{}"}
                    continue
                sent, last = last.regions if last else {}, frame
                changed = {name: html for name, html in frame.regions.items() if sent.get(name) != html}
                yield {"data": json.dumps(self._update(frame, changed)), "retry": RETRY_MILLISECONDS}
            yield {"event": stream.ending or "", "data": "{}"}

    async def poll(self, viewer: Viewer, token: str, has: str) -> AsyncIterator[str]:
        """One answer, at the next change or the next beat. `has` is from the answer before, and marks what the page shows."""
        with self._opened(viewer, token) as stream:
            for is_a_beat in (False, True):
                if (frame := await stream.next_frame()) is None:
                    yield json.dumps({"ending": stream.ending})
                    return
                marks = {name: _mark(name, html) for name, html in frame.regions.items()}
                now = ".".join([_mark(frame.head.seal), *marks.values()])
                if now != has or is_a_beat:
                    changed = {name: html for name, html in frame.regions.items() if marks[name] not in has}
                    yield json.dumps(self._update(frame, changed) | {"has": now})
                    return
