"""Listening: on this computer alone, or on its network too."""

import errno
import gc
import socket
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread
from typing import NamedTuple

import uvicorn

from commands.service.host import Serving
from commands.service.workspace import Workspace
from commands.web.addresses import home_address, own_addresses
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
MOST_CONNECTIONS = 500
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


class _Uvicorn(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, readers: Readers | None) -> None:
        super().__init__(config)
        self._readers = readers

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """It waits for every request, so a long read must end first."""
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
        reads_apart: bool = True,
    ) -> None:
        """`name` is what phones know this computer as. Without `reads_apart` it starts no other process."""
        self._listener = _listen(EVERY_ADDRESS if lan else LOOPBACK, port)
        port = self._listener.getsockname()[1]
        try:
            self.table = LiveTable(workspace, f"http://{name}:{port}/")
        except BaseException:
            self._listener.close()
            raise
        seats = {}
        with suppress(*DAMAGE):
            seats = {str(each.player): self.table.link(each) for each in self.table.players()}
        self.links = Links(self.table.url, self.table.link(GM, f"http://{LOOPBACK}:{port}/"), seats)
        # A link goes on working at any of this computer's addresses, whichever the new ones have.
        hosts = {
            "localhost",
            LOOPBACK,
            name.lower(),
            *(each.address for each in (own_addresses() if lan else ())),
        }
        readers = Readers(self.table) if reads_apart else None
        config = uvicorn.Config(
            application(self.table, hosts, lan=lan, readers=readers),
            # An access log would hold the tokens of links.
            access_log=False,
            log_level="error",
            proxy_headers=False,
            server_header=False,
            ws="none",
            limit_concurrency=MOST_CONNECTIONS,
            timeout_graceful_shutdown=1,
        )
        self.uvicorn = _Uvicorn(config, readers)

    def run(self) -> None:
        """Until it is stopped."""
        # Every command is loaded now, so that no tap waits for an import.
        commands_with_forms()
        with closing(self):
            self.uvicorn.run([self._listener])

    def close(self) -> None:
        self._listener.close()
        self.table.close()


def can_open_browser() -> bool:
    """One that would take over the terminal does not count."""
    try:
        browser = webbrowser.get()
    except webbrowser.Error:
        return False
    return Path(browser.name).name not in TEXT_BROWSERS


def serve(workspace: Workspace, serving: Serving, tell: Callable[[Answer], None]) -> None:
    """Tell the links, and serve until the GM stops it."""
    name = serving.address or (home_address() if serving.lan else LOOPBACK)
    server = Server(workspace, port=serving.port, lan=serving.lan, name=name)
    opens = serving.browser and can_open_browser()
    lines: list[Block] = [
        f"The live table is open. The GM's screen is at {server.links.gm}",
        under("Keep that link from the players."),
    ]
    if serving.lan:
        lines.append(f'Phones on this network can reach {server.links.url}. Their codes are under "Seats".')
        lines.append(
            under("This is plain HTTP, which is not encrypted. Use it only on a network that you trust.")
        )
    else:
        lines.append(say("Only this computer can reach it. `serve --lan` lets the players' phones in."))
    greeting = serving.greeting.blocks if serving.greeting else []
    tell(Answer(server.links, *greeting, apart(*lines, "Press Ctrl+C to stop.")))
    if opens:
        Thread(target=webbrowser.open, args=[server.links.gm], daemon=True).start()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    with suppress(KeyboardInterrupt):
        server.run()
