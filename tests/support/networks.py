"""Made-up networks, so that no test looks at this computer's own."""

import socket
from types import SimpleNamespace
from unittest import mock

from commands.web import addresses, serving


def on_networks(monkeypatch, adapters, route):
    """`adapters` are addresses by name, and `route` is the one that leads out, or None. Returns the mock socket."""
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip), SimpleNamespace(ip=("fe80::1", 0, 1))])
        for name, ip in ({"lo": "127.0.0.1"} | adapters).items()
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)
    sockets = mock.MagicMock(AF_INET=socket.AF_INET, SOCK_DGRAM=socket.SOCK_DGRAM)
    probe = sockets.socket.return_value.__enter__.return_value
    probe.getsockname.return_value = route, 50000
    probe.connect.side_effect = None if route else OSError("Network is unreachable")
    monkeypatch.setattr(addresses, "socket", sockets)
    return sockets


def only_on_loopback(monkeypatch):
    """A table that is opened to its network then listens on this computer alone."""
    monkeypatch.setattr(serving, "EVERY_ADDRESS", serving.LOOPBACK)
