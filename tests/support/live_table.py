"""A live table on loopback, and clients of it that need no browser."""

import html
import json
import re
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import httpx

from commands.parser.root import parse_request
from commands.service.actors import Actor
from commands.service.folder import Folder
from commands.service.host import Host
from commands.service.options import Options
from commands.service.workspace import Workspace
from commands.web.links import GM, SCREEN, player_viewer
from commands.web.serving import Server

# A browser trusts 127.0.0.1 as it does HTTPS. A phone gets no such favour, and neither does this made-up name.
NAME = "table.test"
_ROOT = str(Path(__file__).parents[2])
# The words that run this checkout's `campaign` in a process of its own.
CAMPAIGN = [
    sys.executable,
    "-c",
    f"import sys; sys.path.insert(0, {_ROOT!r}); from commands.launch import launch; sys.exit(launch())",
]


@contextmanager
def serving_apart(first="", options=()):
    """`campaign serve` in a process of its own. `first` is Python to run in it beforehand."""
    script = CAMPAIGN[2].replace("from commands", f"{first}from commands")
    words = [*CAMPAIGN[:2], script, "serve", "--port", "0", "--no-browser", "--json", *options]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.kill()


def text_of(response):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", response.text)).split())


class Client:
    """One viewer, who has followed their link. It connects to loopback, whatever name the link has."""

    def __init__(self, link, proxied_port=None):
        """With a public link it does as a proxy would, and goes to `proxied_port`."""
        parts = urlsplit(link)
        port = proxied_port if parts.scheme == "https" else parts.port
        self.http = httpx.Client(
            base_url=f"http://127.0.0.1:{port}{parts.path.removesuffix('join')}",
            headers={"Host": parts.netloc, "Origin": f"{parts.scheme}://{parts.netloc}", "X-Fragment": "yes"},
            trust_env=False,
            verify=False,
            timeout=30,
        )
        self.joined = self.http.get(f"join?{parts.query}")
        if parts.scheme == "https":
            self.http.headers["Cookie"] = self.joined.headers.get("set-cookie", "none").partition(";")[0]

    def get(self, path="", **values):
        return self.http.get(path, params=values or None)

    def do(self, command, fields=None, **more):
        form = {"_command": command, "_key": secrets.token_hex(), **(fields or {}), **more}
        return self.http.post("do", data=form)

    @contextmanager
    def updates(self):
        """Each update's data, and the name of any other event but a beat."""

        def read(lines):
            for line in lines:
                kind, _, rest = line.partition(": ")
                if kind in ("event", "data") and rest not in ("beat", "{}"):
                    yield rest if kind == "event" else json.loads(rest)

        with self.http.stream("GET", "events") as response:
            yield read(response.iter_lines())


class Running:
    def __init__(self, location=None, port=0, *, reads_apart=False, **options):
        """Its reads are made in this process unless `reads_apart`, since a reader takes a second to start."""
        host = Host(parse_request, local=True)
        workspace = Workspace(Folder(Path(), location), Actor("gm"), Options(), host)
        self.server = Server(workspace, port=port, name=NAME, reads_apart=reads_apart, **options)
        self.port = urlsplit(self.server.links.url).port
        self._clients = []
        self._thread = Thread(target=self.server.run, daemon=True)
        self._thread.start()
        while not self.server.uvicorn.started:
            assert self._thread.is_alive()
            time.sleep(0.005)

    def link(self, who):
        """Of "gm", "screen" or a player."""
        if who == "gm" and self.server.table.is_public:
            return self.server.links.gm.replace("127.0.0.1", NAME)
        return self.server.table.link({"gm": GM, "screen": SCREEN}.get(who) or player_viewer(who))

    def client(self, who):
        self._clients.append(Client(self.link(who), self.port))
        return self._clients[-1]

    def close(self):
        for each in self._clients:
            each.http.close()
        self.server.uvicorn.should_exit = True
        self._thread.join()
