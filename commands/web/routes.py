"""The addresses. All of a viewer's pages lie side by side under their place, so one page of HTML suits everyone."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, TypeVar
from urllib.parse import quote

from sse_starlette import EventSourceResponse
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import ImmutableMultiDict
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect
from starlette.requests import Request as HttpRequest
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Route

from commands.service.core.demo import examples
from commands.service.filling import request_from
from commands.web.answers import Answers
from commands.web.bundles import asset
from commands.web.entrances import Entrances
from commands.web.file_pages import FilePages
from commands.web.forms import Filled, one
from commands.web.guard import LARGEST_NOTE_FORM, NOTE_FORMS, Guard, too_long
from commands.web.home_screen import MANIFEST
from commands.web.html import COMMAND, render, stamped
from commands.web.links import GM, SCREEN, Viewer, cookie_for
from commands.web.live_table import DAMAGE, LiveTable, Replaced
from commands.web.pacing import Pacing
from commands.web.put_away import PUT_AWAY
from commands.web.readers import Readers, command_pages
from commands.web.screens import Screens
from commands.web.seat_pages import SeatPages
from commands.web.shortcuts import shortcuts
from commands.web.since import SincePages
from commands.web.stirs import stir_pages
from commands.web.streams import Streams
from commands.web.uploads import MOST_FILES, upload_in
from commands.web.visits import Listed, Visit, anyone, is_gm, respond
from ledger.errors import LedgerError
from ledger.money.coins import PRESETS as COINAGES
from ledger.store.location import without_passwords
from projections.checker.page import checker_page

COOKIE_SECONDS = 400 * 24 * 60 * 60
# The script asks with this header for an answer alone, without the page around it.
FRAGMENT = "x-fragment"

T = TypeVar("T")


class Site:
    def __init__(
        self, table: LiveTable, hosts: set[str], closing: asyncio.Event, *, lan: bool, readers: Readers | None
    ) -> None:
        self.table = table
        self.screens = Screens(table)
        self.streams = Streams(self.screens, closing)
        self.answers = Answers(table)
        self.since = SincePages(table)
        self.seat_pages = SeatPages(table, hosts, lan=lan)
        self.readers = readers
        # By who asks, and None for strangers.
        self._turns: dict[Viewer | None, asyncio.Lock] = defaultdict(asyncio.Lock)

    def routes(self) -> list[Route]:
        own: list[Listed] = [
            ("GET", "", anyone, self.screen),
            ("GET", "events", anyone, self.events),
            ("GET", "poll", anyone, self.poll),
            ("POST", "secrets", is_gm, self.switch_secrets),
            ("POST", "start", is_gm, self.start),
            PUT_AWAY,
            MANIFEST,
            *self.seat_pages.pages(),
            *self.since.pages(),
            *stir_pages(self.table),
            *FilePages(self.answers).pages(),
        ]
        return [
            Route("/", lambda request: _stranger(200)),
            Route("/assets/{name}", asset),
            Route("/checker", _checker),
            Route("/{place}", lambda request: RedirectResponse(f"/{quote(request.path_params['place'])}/")),
            Route("/{place}/assets/{name}", asset),
            Route("/{place}/join", self.join),
            *(self._behind_token(each, None) for each in own),
            *(self._behind_token(each, self.readers) for each in command_pages(self.answers)),
        ]

    async def join(self, request: HttpRequest) -> Response:
        """Trade a link for a cookie, so that the token does not stay in the address bar."""
        place, token = request.path_params["place"], request.query_params.get("token", "")
        if await self._admit(place, [token]) is None:
            return _stranger(403)
        return _with_cookie(RedirectResponse(f"/{place}/", 303), place, token)

    async def _in_turn(self, viewer: Viewer | None, job: Callable[..., T], *arguments: Any) -> T:
        """A seat has one thread at a time, so another's tap waits behind at most one of its own."""
        if viewer == GM:
            return await run_in_threadpool(job, *arguments)
        async with self._turns[viewer]:
            return await run_in_threadpool(job, *arguments)

    async def _admit(self, place: str, offered: list[str]) -> tuple[Viewer, str] | None:
        return await self._in_turn(self.table.recognise(place, offered), self.table.admit, place, offered)

    def _behind_token(self, listed: Listed, readers: Readers | None) -> Route:
        how, path, may, page = listed

        async def endpoint(request: HttpRequest) -> Response:
            place, is_fragment = request.path_params["place"], FRAGMENT in request.headers
            admitted = await self._admit(place, list(request.cookies.values()))
            if admitted is None or not may(admitted[0]):
                return _stranger(403)
            viewer, token = admitted
            if request.method != "POST":
                visit = Visit(viewer, _filled(request.query_params), token, is_fragment)
                if readers and readers.can_answer(visit):
                    return await readers.answer(path, visit)
                return await self._in_turn(viewer, respond, self.table, page, visit)
            async with request.form(
                max_files=MOST_FILES if path == "files" else 1, max_part_size=LARGEST_NOTE_FORM
            ) as form:
                if refusal := too_long(request.scope, may_be_note=form.get("_command") in NOTE_FORMS):
                    return refusal
                visit = Visit(viewer, _filled(form), token, is_fragment, upload_in(form))
                response = await self._in_turn(viewer, respond, self.table, page, visit)
            self.streams.notify()
            return response

        return Route(f"/{{place}}/{path}", endpoint, methods=[how])

    def screen(self, visit: Visit) -> Response:
        viewer = visit.viewer
        if not self.table.has_campaign:
            return HTMLResponse(render("start", examples=list(examples()), coinages=COINAGES))
        try:
            frame = self.screens.frames([viewer]).get(viewer)
        except DAMAGE as error:
            if viewer != GM:
                return _unreadable()
            return HTMLResponse(render("damaged", message=without_passwords(error.message)), 409)
        if frame is None:
            return _stranger(403)
        html = render(
            {GM: "gm", SCREEN: "shared"}.get(viewer, "seat"),
            regions=frame.regions,
            seal=frame.head.seal,
            identity=self.table.identity,
            player=viewer.player,
            since=self.since.panel(viewer),
            shortcuts=shortcuts(for_players=viewer != GM),
        )
        # A seat that is in use never runs out.
        return _with_cookie(HTMLResponse(stamped(html, frame.head.number)), viewer.place, visit.token)

    def events(self, visit: Visit) -> Response:
        return EventSourceResponse(self.streams.messages(visit.viewer, visit.token))

    def poll(self, visit: Visit) -> Response:
        answer = self.streams.poll(visit.viewer, visit.token, one(visit.filled, "has"))
        return StreamingResponse(answer, media_type="application/json")

    def switch_secrets(self, visit: Visit) -> Response:
        self.table.shows_secrets = one(visit.filled, "show") == "yes"
        self.table.shows_requests &= self.table.shows_secrets
        return Response(status_code=204) if visit.is_fragment else RedirectResponse("./", 303)

    def start(self, visit: Visit) -> Response:
        name = "demo" if one(visit.filled, COMMAND) == "demo" else "init"
        with self.table.lock:
            self.table.start(request_from(name, visit.filled))
        return RedirectResponse("./", 303)


def _with_cookie(response: Response, place: str, token: str) -> Response:
    response.set_cookie(
        cookie_for(token), token, COOKIE_SECONDS, path=f"/{place}/", httponly=True, samesite="lax"
    )
    return response


def _unreadable() -> Response:
    return PlainTextResponse("The campaign cannot be read just now.", 503)


def _filled(fields: ImmutableMultiDict[str, Any]) -> Filled:
    return {name: [each for each in fields.getlist(name) if isinstance(each, str)] for name in fields}


def _stranger(status: int, *, is_replaced: bool = False) -> Response:
    return HTMLResponse(render("stranger", is_replaced=is_replaced), status)


def _checker(request: HttpRequest) -> Response:
    """It holds nothing of the campaign's, and brings a policy of its own."""
    return HTMLResponse(checker_page(), headers={"Content-Security-Policy": "frame-ancestors 'none'"})


def application(
    table: LiveTable,
    hosts: set[str],
    entrances: Entrances,
    closing: asyncio.Event,
    *,
    lan: bool,
    readers: Readers | None,
) -> Starlette:
    """`hosts` are the names that browsers may reach it by. `closing` ends whatever only waits."""
    site = Site(table, hosts, closing, lan=lan, readers=readers)

    @asynccontextmanager
    async def following(app: Starlette) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(site.streams.follow())]
        if readers:
            tasks.append(asyncio.create_task(readers.start()))
        yield
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        site.answers.close()

    app = Starlette(
        routes=site.routes(),
        middleware=[Middleware(Pacing, table, entrances, closing), Middleware(Guard, entrances)],
        exception_handlers={
            ClientDisconnect: lambda *_: Response(status_code=400),
            Replaced: lambda *_: _stranger(403, is_replaced=True),
            LedgerError: lambda *_: _unreadable(),
        },
        lifespan=following,
    )
    # Its own redirect names plain HTTP and the Host, and behind a proxy both may be wrong.
    app.router.redirect_slashes = False
    return app
