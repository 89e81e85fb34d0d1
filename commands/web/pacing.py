"""How much each seat may ask of the table, and how much everyone with no seat may, between them."""

import asyncio
import time
from collections import defaultdict
from typing import NamedTuple

from aiolimiter import AsyncLimiter
from starlette.requests import Request as HttpRequest
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from commands.web.entrances import Entrances, entrance_of, place_in
from commands.web.guard import HEADERS, READING
from commands.web.links import GM, Viewer
from commands.web.live_table import LiveTable


class Rate(NamedTuple):
    """That many may come at once, and they are given back evenly over that time."""

    requests: int
    seconds: float


CHANGES, READS, STRANGERS = Rate(30, 10), Rate(80, 10), Rate(50, 10)
MOST_UNANSWERED = 32
# Refusing takes time too. A flood that must wait for its refusals is slowed to this.
REFUSALS = Rate(20, 1)
MOST_HELD, HELD_SECONDS = 400, 10
# A slow computer can be kept busy within those rates. So for a while after a refusal, that seat is answered
# one request at a time, with a rest after each that is some times as long as the answer took.
SLOWED_SECONDS, REST_FOR_EACH_SECOND, LONGEST_REST = 10, 4, 0.5
TOO_MANY = "That is too much at once, so nothing was recorded. Wait a moment, and try again."


class _Allowance:
    def __init__(self, changes: AsyncLimiter, reads: AsyncLimiter) -> None:
        self._changes, self._reads = changes, reads
        self.unanswered = 0
        self.slowed_until = 0.0
        self.turn = asyncio.Lock()

    async def spend(self, method: str) -> bool:
        limiter = self._reads if method in READING else self._changes
        if self.unanswered >= MOST_UNANSWERED or not limiter.has_capacity():
            self.slowed_until = time.monotonic() + SLOWED_SECONDS
            return False
        await limiter.acquire()
        return True


async def _too_many(scope: Scope, receive: Receive, send: Send) -> None:
    await PlainTextResponse(TOO_MANY, 429, HEADERS | {"Retry-After": "1"})(scope, receive, send)


class Pacing:
    """A request is a seat's by its token, never by its address. So no stranger can use up a seat's allowance."""

    def __init__(self, app: ASGIApp, table: LiveTable, entrances: Entrances, closing: asyncio.Event) -> None:
        self.app, self.table, self.entrances, self.closing = app, table, entrances, closing
        self._seats: dict[Viewer, _Allowance] = defaultdict(
            lambda: _Allowance(AsyncLimiter(*CHANGES), AsyncLimiter(*READS))
        )
        self._strangers = _Allowance(shared := AsyncLimiter(*STRANGERS), shared)
        self._refusals = AsyncLimiter(*REFUSALS)
        self._held = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        allowance = self._allowance(scope) if scope["type"] == "http" else None
        if allowance is None:
            await self.app(scope, receive, send)
        elif await allowance.spend(scope["method"]):
            allowance.unanswered += 1
            try:
                if time.monotonic() < allowance.slowed_until:
                    await self._slowly(allowance.turn, scope, receive, send)
                else:
                    await self.app(scope, receive, send)
            finally:
                allowance.unanswered -= 1
        else:
            await self._hold()
            await _too_many(scope, receive, send)

    async def _slowly(self, turn: asyncio.Lock, scope: Scope, receive: Receive, send: Send) -> None:
        """The rest begins as the answer does, since a stream's answer has no end."""
        await turn.acquire()
        began, is_resting = time.monotonic(), False

        async def send_and_rest(message: Message) -> None:
            nonlocal is_resting
            if not (is_resting or self.closing.is_set()):
                is_resting, rest = True, min((time.monotonic() - began) * REST_FOR_EACH_SECOND, LONGEST_REST)
                asyncio.get_running_loop().call_later(rest, turn.release)
            await send(message)

        try:
            await (_too_many if self.closing.is_set() else self.app)(scope, receive, send_and_rest)
        finally:
            if not is_resting:
                turn.release()

    def _allowance(self, scope: Scope) -> _Allowance | None:
        """The GM has no limit, and neither have the seats of a table that is not on the internet."""
        entrance, request = entrance_of(scope, self.entrances), HttpRequest(scope)
        offered = [*request.cookies.values(), request.query_params.get("token", "")]
        viewer = self.table.recognise(place_in(scope), offered) if entrance.admits(scope) else None
        if viewer is None:
            return self._strangers
        return self._seats[viewer] if entrance.public and viewer != GM else None

    async def _hold(self) -> None:
        if self._held < MOST_HELD:
            self._held += 1
            reasons = [asyncio.create_task(each) for each in (self._refusals.acquire(), self.closing.wait())]
            try:
                await asyncio.wait(reasons, timeout=HELD_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            finally:
                self._held -= 1
                for each in reasons:
                    each.cancel()
