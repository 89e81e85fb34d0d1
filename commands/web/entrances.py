"""The ways in. Each is a port of its own, since nothing that a request says can prove where it came from.

Behind a proxy every request comes from loopback, and some proxies rewrite the Host and add no header.
So a table on the internet keeps the GM's pages off the proxy's port altogether.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import Scope

from commands.web.links import GM

# Their presence shows a proxy. Their absence shows nothing.
PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")


class Entrance(NamedTuple):
    # The names that it goes by over plain HTTP, in lower case. Any other is a web site's, pointed here.
    hosts: Collection[str]
    # Such as "https://example.org", if this is the port that a proxy leads to.
    public: str | None = None
    admits_gm: bool = True
    admits_seats: bool = True

    def goes_by(self, host: str) -> bool:
        name = _name_in(host)
        return name in self.hosts or (self.public is not None and name == urlsplit(self.public).hostname)

    def is_own_origin(self, origin: str, host: str) -> bool:
        return origin == self.public or (origin == f"http://{host}" and _name_in(host) in self.hosts)

    def admits(self, scope: Scope) -> bool:
        """Whether the place that is asked for can be reached this way, by anyone."""
        if (place := place_in(scope)) != GM.place:
            return self.admits_seats or place in ("assets", "checker")
        headers = Headers(scope=scope)
        return self.admits_gm and (bool(self.public) or not any(each in headers for each in PROXY_HEADERS))


# By port.
Entrances = Mapping[int, Entrance]


def entrance_of(scope: Scope, entrances: Entrances) -> Entrance:
    """The port is the socket's own, which no header changes."""
    return entrances[scope["server"][1]]


def place_in(scope: Scope) -> str:
    return str(scope["path"]).removeprefix("/").partition("/")[0]


def _name_in(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None
