"""The address by which phones reach this computer."""

import json
import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

from commands.web.links import kept_file
from ledger.errors import BadInput
from projections.documents.templates import say

# Set aside for documentation, so the only route to it is the one that leads out.
_NOWHERE = ("192.0.2.1", 9)
# These two are by the adapter's name. A VPN takes the route out, yet no phone in the room is on it.
_TUNNEL = re.compile(r"^(u?tun|tap|wg|ppp|ipsec|zt)|vpn|wireguard|wintun|tailscale|zerotier", re.IGNORECASE)
_INTERNAL = re.compile(r"^(vboxnet|virbr|vmnet|docker|br-|lx[cd]br|bridge1)|virtual|vmware", re.IGNORECASE)


class Address(NamedTuple):
    address: str
    adapter: str
    is_route_out: bool = False

    @property
    def is_likely(self) -> bool:
        """Whether a phone in the room may well reach it."""
        is_internal = _INTERNAL.search(self.adapter) and not self.is_route_out
        return not (IPv4Address(self.address).is_global or is_internal)


def route_out() -> str | None:
    """This computer's address on it. Connecting a datagram socket only looks the route up, and sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_NOWHERE)
        return str(probe.getsockname()[0])
    return None


def own_addresses() -> list[Address]:
    """The likeliest to be the room's comes first."""
    routed = route_out()
    found = [
        Address(each.ip, adapter.nice_name, each.ip == routed)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not ((ip := IPv4Address(each.ip)).is_loopback or ip.is_link_local)
    ]
    return sorted(found, key=_unlikeliness)


def _unlikeliness(each: Address) -> tuple[bool, bool, bool, int]:
    by_range = {"192": 0, "10": 1}.get(each.address.partition(".")[0], 2)
    return not each.is_likely, bool(_TUNNEL.search(each.adapter)), not each.is_route_out, by_range


def home_address() -> str:
    """The likeliest, unless the GM chose another when that was last so."""
    own = own_addresses()
    if own and (chosen := _choices().get(own[0].address)) in [each.address for each in own]:
        return str(chosen)
    if not (own and own[0].is_likely):
        raise BadInput(
            "This computer is on no private network.", say("Join one, or give its address with --address.")
        )
    return own[0].address


def choose(address: str) -> None:
    """Remember it for this network, so that the phones' links work next time too."""
    own = own_addresses()
    if address not in [each.address for each in own]:
        raise BadInput(f'This computer does not have the address "{address}" now.')
    file = kept_file("addresses.json")
    choices = _choices() | {own[0].address: address}
    file.touch(0o600)
    file.write_text(json.dumps(choices))


def _choices() -> dict[str, str]:
    with suppress(FileNotFoundError, ValueError):
        return dict(json.loads(kept_file("addresses.json").read_bytes()))
    return {}
