"""Which of this computer's addresses the phones are given."""

import socket
from contextlib import closing

import pytest

from commands.web.addresses import home_address
from commands.web.links import player_viewer
from ledger.errors import BadInput
from tests.support.live_table import Client, Running
from tests.support.networks import on_networks, only_on_loopback

VIRTUAL = {"vboxnet0": "192.168.56.1", "virbr0": "192.168.122.1", "docker0": "172.17.0.1"}
WIRED_AND_NOT = {"eth0": "192.168.1.20", "wlan0": "10.0.0.7"}


@pytest.mark.parametrize(
    ("adapters", "route", "expected"),
    [
        (VIRTUAL | {"wlan0": "10.0.0.7"}, "10.0.0.7", "10.0.0.7"),
        (VIRTUAL | {"wlan0": "192.168.178.30"}, "192.168.178.30", "192.168.178.30"),
        ({"Ethernet 3": "192.168.56.1", "Wi-Fi": "172.20.10.2"}, "172.20.10.2", "172.20.10.2"),
        (WIRED_AND_NOT, "10.0.0.7", "10.0.0.7"),
        # A router with no internet.
        (VIRTUAL | {"eth1": "169.254.3.4", "wlan0": "10.0.0.7"}, None, "10.0.0.7"),
        ({"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1", "Wi-Fi": "10.0.0.7"}, None, "10.0.0.7"),
        # A VPN takes the route out.
        (VIRTUAL | {"tun0": "10.8.0.2", "wlan0": "10.0.0.7"}, "10.8.0.2", "10.0.0.7"),
        # Hyper-V puts the real network on a virtual adapter.
        (VIRTUAL | {"Hyper-V Virtual Ethernet Adapter": "10.0.0.7"}, "10.0.0.7", "10.0.0.7"),
    ],
)
def test_phones_are_given_the_real_networks_address(monkeypatch, adapters, route, expected):
    on_networks(monkeypatch, adapters, route)
    assert home_address() == expected


@pytest.mark.parametrize("adapters", [{}, VIRTUAL, VIRTUAL | {"eth0": "93.184.216.34"}])
def test_neither_a_virtual_network_nor_a_public_address_is_taken_for_the_rooms(monkeypatch, adapters):
    on_networks(monkeypatch, adapters, adapters.get("eth0"))
    with pytest.raises(BadInput, match="no private network"):
        home_address()


def test_finding_the_route_out_sends_nothing(monkeypatch):
    sockets = on_networks(monkeypatch, WIRED_AND_NOT, "10.0.0.7")
    home_address()
    sockets.socket.assert_called_once_with(socket.AF_INET, socket.SOCK_DGRAM)
    probe = sockets.socket.return_value.__enter__.return_value
    assert [name for name, _, _ in probe.method_calls] == ["connect", "getsockname"]


def test_without_lan_no_network_is_looked_at(monkeypatch, party):
    sockets = on_networks(monkeypatch, WIRED_AND_NOT, "10.0.0.7")
    with closing(Running(party.open.location)) as live:
        gm = live.client("gm")
        assert "10.0.0.7" not in gm.get("seats").text
        assert gm.http.post("address", data={"address": "10.0.0.7"}).status_code == 400
    assert not sockets.mock_calls


def test_the_gms_choice_is_kept_for_that_network_and_earlier_links_still_work(monkeypatch, party):
    on_networks(monkeypatch, WIRED_AND_NOT, "10.0.0.7")
    only_on_loopback(monkeypatch)
    with closing(Running(party.open.location, lan=True)) as live:
        gm, earlier = live.client("gm"), live.link("Kim")
        assert gm.http.post("address", data={"address": "elsewhere.test"}).status_code == 400
        # The laptop joins another network during the evening.
        on_networks(monkeypatch, WIRED_AND_NOT | {"eth0": "192.168.2.9"}, "10.0.0.7")
        chosen = gm.http.post("address", data={"address": "192.168.2.9", "place": player_viewer("Kim").place})
        assert f"http://192.168.2.9:{live.port}/seat-" in chosen.text
        assert Client(live.link("Kim")).get().status_code == Client(earlier).get().status_code == 200
    assert home_address() == "192.168.2.9"
    on_networks(monkeypatch, WIRED_AND_NOT, "10.0.0.7")
    assert home_address() == "10.0.0.7"
    on_networks(monkeypatch, {"eth0": "192.168.2.9", "wlan0": "10.5.5.5"}, "10.5.5.5")
    assert home_address() == "10.5.5.5"
