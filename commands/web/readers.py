"""Pages that only read are made in other processes, each with its own connection.

A thread would not do. It would share the interpreter's lock with every change, and could not be stopped.
"""

import asyncio
import gc
import logging
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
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
MOST_FOR_ONE_SEAT, MOST_FOR_ALL_SEATS, MOST_AT_ONCE = 2, 3, 6
# A seat's read that has run this long gives way to one that is waiting.
PATIENCE_SECONDS = 5
GAVE_WAY = "That was taking long, and others were waiting. Ask for less, or try later."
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
        self._limit = CapacityLimiter(MOST_AT_ONCE)
        self._is_stopped = False
        # Oldest first.
        self._running: list[_Read] = []
        self._ended = asyncio.Event()

    async def start(self) -> None:
        # Otherwise a reader would import a file that lies beside the campaign, such as random.py.
        os.environ["PYTHONSAFEPATH"] = "1"
        # It warns of a reader that ends just as it is being stopped.
        logging.getLogger("asyncio").setLevel(logging.ERROR)
        await asyncio.gather(*(self._in_a_reader(_get_ready) for _ in range(READY_AT_THE_START)))

    def can_answer(self, visit: Visit) -> bool:
        """A rescue's form lists files that the server holds."""
        return bool(self.table.identity) and not (
            visit.viewer == GM and one(visit.filled, COMMAND) in RESCUES
        )

    async def answer(self, path: str, visit: Visit) -> Response:
        while (in_the_way := self._in_the_way_of(visit.viewer)) and not self._is_stopped:
            left = in_the_way.began + PATIENCE_SECONDS - time.monotonic()
            if left <= 0:
                in_the_way.scope.cancel()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._ended.wait(), left if left > 0 else None)
        if not self._is_stopped:
            with self._counted(visit.viewer):
                return await self._ask(path, visit)
        told = "The table has closed." if self._is_stopped else GAVE_WAY
        return PlainTextResponse(told, 503)

    def stop(self) -> None:
        self._is_stopped = True
        for read in self._running:
            read.scope.cancel()

    def _in_the_way_of(self, viewer: Viewer) -> _Read | None:
        """The GM's reads neither wait nor give way."""
        seats = [each for each in self._running if each.viewer != GM]
        if len(own := [each for each in seats if each.viewer == viewer]) >= MOST_FOR_ONE_SEAT:
            return own[0]
        return seats[0] if viewer != GM and len(seats) >= MOST_FOR_ALL_SEATS else None

    @contextmanager
    def _counted(self, viewer: Viewer) -> Iterator[None]:
        """The block ends early if its read is stopped."""
        with CancelScope() as scope:
            self._running.append(read := _Read(viewer, time.monotonic(), scope))
            try:
                yield
            finally:
                self._running.remove(read)
                self._ended.set()
                self._ended = asyncio.Event()

    async def _ask(self, path: str, visit: Visit) -> Response:
        table = self.table
        served = _Served(table.folder, table.workspace.actor, table.identity)
        response = await self._in_a_reader(partial(_read, served, table.shows_secrets, path, visit))
        return response or PlainTextResponse("That could not be read just now. Try again.", 503)

    async def _in_a_reader(self, job: Callable[[], Response | None]) -> Response | None:
        # One that is still starting passes Ctrl+C on.
        with suppress(BrokenWorkerProcess, KeyboardInterrupt):
            return await to_process.run_sync(job, cancellable=True, limiter=self._limit)
        return None


# The rest runs in a reader.

_opened: dict[str, tuple[LiveTable, dict[str, Page]]] = {}


@cache
def _get_ready() -> None:
    # Ctrl+C reaches every process of the terminal's, and the server ends its readers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    logging.basicConfig(stream=sys.__stderr__)
    commands_with_forms()
    render("alone", answer="")
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def _open(served: _Served) -> tuple[LiveTable, dict[str, Page]]:
    workspace = Workspace(served.folder, served.actor, Options(), Host(parse_request, local=True))
    table = LiveTable(workspace, "", served.identity)
    return table, {path: page for how, path, _, page in command_pages(Answers(table)) if how == "GET"}


def _read(served: _Served, shows_secrets: bool, path: str, visit: Visit) -> Response:
    _get_ready()
    if served.identity not in _opened:
        _opened[served.identity] = _open(served)
    table, pages = _opened[served.identity]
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
