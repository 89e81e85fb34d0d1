"""Pages that only read are made in other processes, each with its own connection.

A thread would not do. It would share the interpreter's lock with every change, and could not be stopped.
"""

import asyncio
import gc
import logging
import os
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from anyio import BrokenWorkerProcess, CancelScope, CapacityLimiter, to_process
from starlette.responses import PlainTextResponse, Response

from commands.parser.root import parse_request
from commands.service.actors import Actor
from commands.service.folder import Folder
from commands.service.host import Host
from commands.service.options import Options
from commands.service.workspace import Workspace
from commands.web.answers import Answers, Reply, Spreadsheet
from commands.web.file_commands import RESCUES
from commands.web.form_pages import form_pages
from commands.web.forms import one
from commands.web.html import COMMAND, render
from commands.web.links import GM, Viewer
from commands.web.live_table import LiveTable
from commands.web.lookups import Lookups
from commands.web.shortcuts import commands_with_forms
from commands.web.visits import Listed, Page, Visit, respond

READY_AT_THE_START = 2
MOST_FOR_ONE_SEAT, MOST_FOR_ALL_SEATS, MOST_FOR_THE_GM = 2, 3, 3
# A seat's read that has run this long gives way to one that is waiting.
PATIENCE_SECONDS = 5
OBJECTS_BETWEEN_COLLECTIONS = 20_000


def command_pages(answers: Answers) -> list[Listed]:
    """A reader can make each GET of these, so it must rest on nothing that only the server holds."""
    return [*form_pages(answers), *Lookups(answers.table).pages()]


class _Served(NamedTuple):
    """What a reader needs to open the same table."""

    folder: Folder
    actor: Actor
    identity: str


class _Read(NamedTuple):
    viewer: Viewer
    began: float
    scope: CancelScope


class Readers:
    def __init__(self, table: LiveTable) -> None:
        self.table = table
        self._limit = CapacityLimiter(MOST_FOR_ALL_SEATS + MOST_FOR_THE_GM)
        self._gms = asyncio.Semaphore(MOST_FOR_THE_GM)
        # The seats' reads, oldest first.
        self._running: list[_Read] = []
        self._ended = asyncio.Event()

    async def start(self) -> None:
        # Otherwise a reader would import a file that lies beside the campaign, such as random.py.
        os.environ["PYTHONSAFEPATH"] = "1"
        starting = (
            to_process.run_sync(_get_ready, cancellable=True, limiter=self._limit)
            for _ in range(READY_AT_THE_START)
        )
        await asyncio.gather(*starting, return_exceptions=True)

    def can_answer(self, visit: Visit) -> bool:
        """A rescue's form lists files that the server holds."""
        return bool(self.table.identity) and not (
            visit.viewer == GM and one(visit.filled, COMMAND) in RESCUES
        )

    async def answer(self, path: str, visit: Visit) -> Response:
        if visit.viewer == GM:
            async with self._gms:
                return await self._ask(path, visit)
        await self._make_room(visit.viewer)
        with CancelScope() as scope:
            self._running.append(read := _Read(visit.viewer, time.monotonic(), scope))
            try:
                return await self._ask(path, visit)
            finally:
                self._running.remove(read)
                self._ended.set()
                self._ended = asyncio.Event()
        return PlainTextResponse(
            "That was taking long, and others were waiting. Ask for less, or try later.", 503
        )

    async def _make_room(self, viewer: Viewer) -> None:
        while in_the_way := self._in_the_way_of(viewer):
            left = in_the_way.began + PATIENCE_SECONDS - time.monotonic()
            if left <= 0:
                in_the_way.scope.cancel()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._ended.wait(), left if left > 0 else None)

    def _in_the_way_of(self, viewer: Viewer) -> _Read | None:
        if len(own := [each for each in self._running if each.viewer == viewer]) >= MOST_FOR_ONE_SEAT:
            return own[0]
        return self._running[0] if len(self._running) >= MOST_FOR_ALL_SEATS else None

    async def _ask(self, path: str, visit: Visit) -> Response:
        table = self.table
        served = _Served(table.folder, table.workspace.actor, table.identity)
        try:
            return await to_process.run_sync(
                _read, served, table.shows_secrets, path, visit, cancellable=True, limiter=self._limit
            )
        except BrokenWorkerProcess:
            return PlainTextResponse("That could not be read just now. Try again.", 503)


# The rest runs in a reader.


@cache
def _get_ready() -> None:
    logging.basicConfig(stream=sys.__stderr__)
    commands_with_forms()
    render("alone", answer="")
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


@cache
def _opened(served: _Served) -> tuple[LiveTable, dict[str, Page]]:
    workspace = Workspace(served.folder, served.actor, Options(), Host(parse_request, local=True))
    table = LiveTable(workspace, "", served.identity)
    return table, {path: page for how, path, _, page in command_pages(Answers(table)) if how == "GET"}


def _read(served: _Served, shows_secrets: bool, path: str, visit: Visit) -> Response:
    _get_ready()
    table, pages = _opened(served)
    table.shows_secrets = shows_secrets

    def page(visit: Visit) -> Reply | Spreadsheet | Response:
        # The visit may have waited since it was let in.
        table.check_identity()
        return pages[path](visit)

    try:
        return respond(table, page, visit)
    except Exception:
        logging.getLogger(__name__).exception("A page could not be made.")
        raise
    finally:
        if isinstance(table.location, Path):
            # Windows cannot replace an open file, as a restore must.
            table.close()
