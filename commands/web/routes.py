"""The addresses. All of a viewer's pages lie side by side under their place, so one page of HTML suits everyone."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from typing import Any

import segno
from markupsafe import Markup
from sse_starlette import EventSourceResponse
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import ImmutableMultiDict, UploadFile
from starlette.middleware import Middleware
from starlette.requests import Request as HttpRequest
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from commands.service.actors import Actor
from commands.service.core.demo import examples
from commands.service.folder import file_trouble
from commands.web.answers import Answers, Reply, Spreadsheet, number_in, refused
from commands.web.bundles import asset
from commands.web.file_commands import Upload
from commands.web.file_pages import FilePages
from commands.web.files import UPLOAD
from commands.web.form_pages import form_pages
from commands.web.forms import Filled, one, request_from
from commands.web.guard import Guard
from commands.web.html import COMMAND, render, stamped
from commands.web.links import GM, SCREEN, Viewer
from commands.web.live_table import DAMAGE, LiveTable
from commands.web.lookups import Lookups
from commands.web.screens import Screens
from commands.web.shortcuts import game_openings, shortcuts
from commands.web.streams import Streams
from commands.web.visits import Listed, Page, Visit, acts, anyone, is_gm
from ledger.errors import LedgerError
from ledger.money.coins import PRESETS as COINAGES
from ledger.store.location import without_passwords
from ledger.world.names import everyone
from ledger.world.sheet import Sheet
from projections.checker.page import checker_page

COOKIE = "token"
COOKIE_SECONDS = 400 * 24 * 60 * 60
SEND_SECONDS = 30
# The script asks with this header for an answer alone, without the page around it.
FRAGMENT = "x-fragment"


class Site:
    def __init__(self, table: LiveTable) -> None:
        self.table = table
        self.screens = Screens(table)
        self.streams = Streams(self.screens)
        self.answers = Answers(table)

    def routes(self) -> list[Route]:
        pages: list[Listed] = [
            ("GET", "", anyone, self.screen),
            ("GET", "events", anyone, self.events),
            ("GET", "seal", acts, self.seal),
            ("GET", "seats", is_gm, self.seats),
            ("POST", "seats", is_gm, self.revoke),
            ("POST", "secrets", is_gm, self.switch_secrets),
            ("POST", "start", is_gm, self.start),
            *form_pages(self.answers),
            *Lookups(self.table).pages(),
            *FilePages(self.answers).pages(),
        ]
        return [
            Route("/", lambda request: _stranger(200)),
            Route("/assets/{name}", asset),
            Route("/checker", _checker),
            Route("/{place}/join", self.join),
            *(
                Route(f"/{{place}}/{path}", self._behind_token(may, page), methods=[how])
                for how, path, may, page in pages
            ),
        ]

    def join(self, request: HttpRequest) -> Response:
        """Trade a link for a cookie, so that the token does not stay in the address bar."""
        place, token = request.path_params["place"], request.query_params.get("token", "")
        if self.table.viewer_at(place, token) is None:
            return _stranger(403)
        response = RedirectResponse(f"/{place}/", 303)
        response.set_cookie(COOKIE, token, COOKIE_SECONDS, path=f"/{place}/", httponly=True, samesite="lax")
        return response

    def _behind_token(
        self, may: Callable[[Viewer], bool], page: Page
    ) -> Callable[[HttpRequest], Awaitable[Response]]:
        async def endpoint(request: HttpRequest) -> Response:
            place, token = request.path_params["place"], request.cookies.get(COOKIE, "")
            viewer = await run_in_threadpool(self.table.viewer_at, place, token)
            if viewer is None or not may(viewer):
                return _stranger(403)
            if request.method != "POST":
                return await run_in_threadpool(
                    self._respond, page, Visit(viewer, _filled(request.query_params), request)
                )
            async with request.form(max_files=1) as form:
                file = form.get(UPLOAD)
                upload = (
                    Upload(file.filename, file.file)
                    if isinstance(file, UploadFile) and file.filename
                    else None
                )
                visit = Visit(viewer, _filled(form), request, upload)
                response = await run_in_threadpool(self._respond, page, visit)
            self.streams.notify()
            return response

        return endpoint

    def _respond(self, page: Page, visit: Visit) -> Response:
        try:
            answer = page(visit)
        except LedgerError as error:
            answer = refused(error, visit.viewer, visit.filled)
        except OSError as error:
            answer = refused(file_trouble(error), visit.viewer, {})
        if isinstance(answer, Response):
            return answer
        if isinstance(answer, Spreadsheet):
            headers = {"Content-Disposition": f'attachment; filename="{answer.name}"'}
            # Excel takes a file for UTF-8 only if it starts with the byte order mark.
            return Response(answer.text.encode("utf-8-sig"), media_type="text/csv", headers=headers)
        html = answer.html if FRAGMENT in visit.request.headers else render("alone", answer=answer.html)
        return HTMLResponse(stamped(html, self._latest_entry()), answer.status)

    def _latest_entry(self) -> int:
        try:
            return self.table.campaign.head().number
        except LedgerError:
            return 0

    def screen(self, visit: Visit) -> Response:
        viewer = visit.viewer
        if not self.table.has_campaign:
            return HTMLResponse(render("start", examples=list(examples()), coinages=COINAGES))
        try:
            frame = self.screens.frames([viewer]).get(viewer)
        except DAMAGE as error:
            if viewer != GM:
                return _unreadable(visit.request, error)
            return HTMLResponse(render("damaged", message=without_passwords(error.message)), 409)
        if frame is None:
            return _stranger(403)
        html = render(
            {GM: "gm", SCREEN: "shared"}.get(viewer, "seat"),
            regions=frame.regions,
            seal=frame.head.seal,
            identity=self.table.identity,
            player=viewer.player,
            shortcuts=shortcuts(for_players=viewer != GM),
            openings=game_openings(),
        )
        return HTMLResponse(stamped(html, frame.head.number))

    def events(self, visit: Visit) -> Response:
        messages = self.streams.messages(visit.viewer, visit.request.cookies[COOKIE])
        return EventSourceResponse(messages, send_timeout=SEND_SECONDS)

    def seal(self, visit: Visit) -> Response:
        """An entry's seal as the campaign has it now, or nothing if there is no such entry."""
        number = number_in(visit.filled, "entry") or 0
        with self.table.campaign.reading(self.table.actor(visit.viewer)) as context:
            exists = 1 <= number <= context.view.head.number
            return PlainTextResponse(context.view.entry(number).head.seal if exists else "")

    def seats(self, visit: Visit) -> Reply:
        """Only the code that was asked for is shown, since the others may be looking."""
        viewers = [*self.table.players(), SCREEN]
        chosen = next((each for each in viewers if each.place == one(visit.filled, "place")), None)
        link = self.table.link(chosen) if chosen else ""
        code = (
            segno.make(link).svg_inline(omitsize=True, border=3, light="#fff", title="QR code")
            if link
            else ""
        )
        with self.table.campaign.reading(Actor()) as context:
            pcs = [each for each in everyone(context.view, "pc") if not each.retired]
            unplayed = [each.name for each in pcs if not context.view.load(Sheet, each.key).detail("player")]
        is_local = self.table.url.startswith("http://127.")
        return Reply(
            render(
                "seats",
                viewers=viewers,
                chosen=chosen,
                link=link,
                code=Markup(code),
                unplayed=unplayed,
                is_local=is_local,
            )
        )

    def revoke(self, visit: Visit) -> Reply:
        for viewer in (*self.table.players(), SCREEN):
            if viewer.place == one(visit.filled, "place"):
                self.table.revoke(viewer)
        return self.seats(visit)

    def switch_secrets(self, visit: Visit) -> Response:
        self.table.shows_secrets = one(visit.filled, "show") == "yes"
        return Response(status_code=204) if FRAGMENT in visit.request.headers else RedirectResponse("./", 303)

    def start(self, visit: Visit) -> Response:
        name = "demo" if one(visit.filled, COMMAND) == "demo" else "init"
        with self.table.lock:
            self.table.start(request_from(name, visit.filled))
        return RedirectResponse("./", 303)


def _unreadable(request: HttpRequest, error: Exception) -> Response:
    return PlainTextResponse("The campaign cannot be read just now.", 503)


def _filled(fields: ImmutableMultiDict[str, Any]) -> Filled:
    return {name: [each for each in fields.getlist(name) if isinstance(each, str)] for name in fields}


def _stranger(status: int) -> Response:
    return HTMLResponse(render("stranger"), status)


def _checker(request: HttpRequest) -> Response:
    """It holds nothing of the campaign's, and brings a policy of its own."""
    return HTMLResponse(checker_page(), headers={"Content-Security-Policy": "frame-ancestors 'none'"})


def application(table: LiveTable, hosts: Collection[str]) -> Starlette:
    """`hosts` are the names that browsers may reach it by."""
    site = Site(table)

    @asynccontextmanager
    async def following(app: Starlette) -> AsyncIterator[None]:
        task = asyncio.create_task(site.streams.follow())
        yield
        task.cancel()
        site.answers.close()

    return Starlette(
        routes=site.routes(),
        middleware=[Middleware(Guard, hosts)],
        exception_handlers={LedgerError: _unreadable},
        lifespan=following,
    )
