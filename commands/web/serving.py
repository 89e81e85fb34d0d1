"""Listening: on this computer alone, on its network too, or behind a proxy."""

import asyncio
import errno
import gc
import socket
import sys
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Any, NamedTuple, cast

import uvicorn

from commands.service.host import Serving
from commands.service.workspace import Workspace
from commands.web.addresses import home_address, own_addresses
from commands.web.connections import Connection, make_room
from commands.web.entrances import Entrance
from commands.web.links import GM
from commands.web.live_table import DAMAGE, LiveTable
from commands.web.readers import Readers
from commands.web.routes import application
from commands.web.shortcuts import commands_with_forms
from ledger.errors import BadInput
from projections.documents.answer import Answer
from projections.documents.blocks import Block, apart, under
from projections.documents.templates import say

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
TEXT_BROWSERS = ("www-browser", "links", "elinks", "lynx", "w3m")
# Taking few at a time, it reads a newcomer's request before a crowd of silent ones can push that out.
TAKEN_AT_ONCE, MOST_QUEUED = 64, 2048
# Python's own. A command's higher one would let a server's garbage pile up.
OBJECTS_BETWEEN_COLLECTIONS = 2000


class Links(NamedTuple):
    url: str
    gm: str
    # By player.
    seats: dict[str, str]


def _listen(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise BadInput(
                f"Port {port} cannot be used: {error.strerror}.", say("Choose another with --port.")
            ) from None
        raise BadInput(
            f"Port {port} is in use, perhaps by another table.", say("Choose another with --port.")
        ) from None
    # Each connection inherits this. Without it, a small update waits for the one before to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _port_of(listener: socket.socket) -> int:
    return int(listener.getsockname()[1])


class _Uvicorn(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, readers: Readers | None, closing: asyncio.Event) -> None:
        super().__init__(config)
        self._readers, self._closing = readers, closing

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        """asyncio has one number for how many connections it takes at once, and for how many may queue."""
        await super().startup(sockets)
        for each in sockets or ():
            each.listen(MOST_QUEUED)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """It waits for every request, so a long read must end first."""
        self._closing.set()
        if self._readers:
            self._readers.stop()
        await super().shutdown(sockets)


class Server:
    """It holds its port from the start, so that its links can be told before it runs."""

    def __init__(
        self,
        workspace: Workspace,
        *,
        port: int,
        lan: bool = False,
        name: str = LOOPBACK,
        public: str | None = None,
        public_gm: bool = False,
        reads_apart: bool = True,
    ) -> None:
        """`name` is what phones know this computer as. Without `reads_apart` it starts no other process."""
        with ExitStack() as unless_it_opens:
            self._listeners = [
                unless_it_opens.enter_context(_listen(EVERY_ADDRESS if lan else LOOPBACK, port))
            ]
            if public:
                self._listeners.append(unless_it_opens.enter_context(_listen(LOOPBACK, port and port + 1)))
            port, gms_port = _port_of(self._listeners[0]), _port_of(self._listeners[-1])
            url = f"http://{name}:{port}/"
            self.table = LiveTable(workspace, f"{public}/" if public else url)
            unless_it_opens.pop_all()
        seats = {}
        with suppress(*DAMAGE):
            seats = {str(each.player): self.table.link(each) for each in self.table.players()}
        self.gms_local_link = self.table.link(GM, f"http://{LOOPBACK}:{gms_port}/")
        self.links = Links(url, self.table.link(GM) if public_gm else self.gms_local_link, seats)
        # A link goes on working at any of this computer's addresses, whichever the new ones have.
        hosts = {
            "localhost",
            LOOPBACK,
            name.lower(),
            *(each.address for each in (own_addresses() if lan else ())),
        }
        entrances = {port: Entrance(hosts, public, admits_gm=public_gm or not public)}
        entrances.setdefault(gms_port, Entrance(hosts, admits_seats=False))
        readers = Readers(self.table) if reads_apart else None
        stopping = asyncio.Event()
        config = uvicorn.Config(
            application(self.table, hosts, entrances, stopping, lan=lan, readers=readers),
            # An access log would hold the tokens of links.
            access_log=False,
            log_level="error",
            proxy_headers=False,
            server_header=False,
            ws="none",
            http=cast(Any, partial(Connection, {}, make_room())),
            backlog=TAKEN_AT_ONCE,
            timeout_graceful_shutdown=1,
        )
        self.uvicorn = _Uvicorn(config, readers, stopping)

    def run(self) -> None:
        """Until it is stopped."""
        # Every command is loaded now, so that no tap waits for an import.
        commands_with_forms()
        with closing(self):
            self.uvicorn.run(self._listeners)

    def close(self) -> None:
        for each in self._listeners:
            each.close()
        self.table.close()


def can_open_browser() -> bool:
    """One that would take over the terminal does not count."""
    try:
        browser = webbrowser.get()
    except webbrowser.Error:
        return False
    return Path(browser.name).name not in TEXT_BROWSERS


def _gms_way_in(server: Server, serving: Serving) -> list[Block]:
    if serving.public and not (serving.options.as_json or sys.stdout.isatty()):
        # What a service prints goes into a log.
        return [say("The live table is open. The GM's link is shown only at a terminal, or with --json.")]
    return [
        f"The live table is open. The GM's screen is at {server.gms_local_link}",
        *([under(f"From another computer, it is at {server.links.gm}")] if serving.public_gm else []),
        under(f"Keep {'those links' if serving.public_gm else 'that link'} from the players."),
    ]


def _players_way_in(server: Server, serving: Serving) -> list[Block]:
    if serving.public:
        return [
            f'Players can reach {server.table.url}. Their links are under "Seats".',
            under(f"Your proxy or tunnel must lead from there to {server.links.url}"),
        ]
    if serving.lan:
        return [
            f'Phones on this network can reach {server.links.url}. Their codes are under "Seats".',
            under("This is plain HTTP, which is not encrypted. Use it only on a network that you trust."),
        ]
    return [say("Only this computer can reach it. `serve --lan` lets the players' phones in.")]


def serve(workspace: Workspace, serving: Serving, tell: Callable[[Answer], None]) -> None:
    """Tell the links, and serve until the GM stops it."""
    name = serving.address or (home_address() if serving.lan else LOOPBACK)
    server = Server(
        workspace,
        port=serving.port,
        lan=serving.lan,
        name=name,
        public=serving.public,
        public_gm=serving.public_gm,
    )
    opens = serving.browser and can_open_browser()
    lines = [*_gms_way_in(server, serving), *_players_way_in(server, serving)]
    greeting = serving.greeting.blocks if serving.greeting else []
    tell(Answer(server.links, *greeting, apart(*lines, "Press Ctrl+C to stop.")))
    if opens:
        Thread(target=webbrowser.open, args=[server.gms_local_link], daemon=True).start()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    with suppress(KeyboardInterrupt):
        server.run()
