"""A table behind a proxy: who gets in, at what rate, and what it stops waiting for."""

import json
import re
import signal
import socket
import time
from contextlib import ExitStack, closing, suppress
from urllib.parse import urlsplit

import pytest

from commands.web import connections, pacing, serving
from commands.web.links import player_viewer
from tests.support.live_table import Client, Running, serving_apart

PUBLIC = "https://away.test"
PAYMENT = {"payer": "Vane", "payee": "Mira", "amount": "1cp"}


@pytest.fixture
def public(party):
    with closing(Running(party.open.location, public=PUBLIC)) as running:
        yield running


@pytest.fixture
def slow_rates(monkeypatch):
    """The stated numbers at once, with none given back while a test runs."""
    for name in ("CHANGES", "READS", "STRANGERS"):
        monkeypatch.setattr(pacing, name, getattr(pacing, name)._replace(seconds=100_000))


@pytest.fixture
def told(party, campaign, monkeypatch):
    monkeypatch.setattr(serving.Server, "run", lambda server: server.close())
    monkeypatch.setattr(serving.gc, "set_threshold", lambda _: None)
    return campaign


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://away.test", "https://away.test/"),
        ("' HTTPS://Away.Test.:443/ '", "https://away.test/"),
        ("https://away.test:8443", "https://away.test:8443/"),
        ("https://würfel.test", "https://xn--wrfel-kva.test/"),
    ],
)
def test_seats_links_are_public_and_the_rest_stay_local(told, typed, meant):
    printed = told.text(f"serve --port 0 --no-browser --json --public-url {typed}")
    links = json.loads(printed.splitlines()[0])
    assert links["url"].startswith("http://127.0.0.1:") and links["gm"].startswith("http://127.0.0.1:")
    assert [each.startswith(f"{meant}seat-") for each in links["seats"].values()] == [True, True]


def test_no_link_is_printed_where_a_log_may_keep_it(told):
    printed = told.text(f"serve --port 0 --no-browser --public-url {PUBLIC} --public-gm")
    assert "token" not in printed and "only at a terminal" in printed


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--public-url http://away.test", "must start with https://"),
        ("--public-url away.test", "must start with https://"),
        ("--public-url ''", "must start with https://"),
        ("--public-url https://away.test/table", "no path"),
        ("--public-url https://kim@away.test", "no path or anything else"),
        ("--public-url https://away.test:70000", "port"),
        (f"--public-url https://{'a' * 64}.test", "cannot be the name"),
        (f"--public-url {PUBLIC} --lan", "cannot go with"),
        ("--public-gm", "needs --public-url"),
    ],
)
def test_an_address_that_cannot_be_public_is_refused(told, options, cause):
    assert cause in told.not_understood(f"serve --port 0 --no-browser {options}")


def test_a_seat_plays_under_the_public_name_and_no_other_origin_does(public):
    kim = public.client("Kim")
    assert "Secure" in kim.joined.headers["set-cookie"].split("; ")
    assert "Secure" in kim.get().headers["set-cookie"].split("; ")
    assert kim.do("pay", PAYMENT).status_code == 200
    for origin in ("http://away.test", "https://away.test:8443", "https://elsewhere.test", "null"):
        kim.http.headers["Origin"] = origin
        assert kim.do("pay", PAYMENT).status_code == 403


def test_no_redirect_leads_out_of_https(public):
    kim, place = public.client("Kim"), player_viewer("Kim").place
    assert kim.get(f"http://127.0.0.1:{public.port}/{place}").headers["location"] == f"/{place}/"
    assert "location" not in kim.get("join/", token="mine").headers


@pytest.mark.parametrize("host", ["away.test", "127.0.0.1:{port}", "localhost:{port}"])
def test_the_gms_own_token_opens_nothing_on_the_proxys_port_whatever_the_host(public, party, host):
    gm, before = public.client("gm"), party.open.head()
    assert gm.http.post("files", data={"_command": "backup"}).status_code == 200
    query, host = urlsplit(public.link("gm")).query, host.format(port=urlsplit(public.link("gm")).port)
    gm.http.base_url = f"http://127.0.0.1:{public.port}/gm/"
    gm.http.headers.update({"Host": host, "Origin": PUBLIC, "Cookie": query})
    asked = [gm.get(each) for each in ("", f"join?{query}", "events", "poll", "download?name=test.backup")]
    for response in (*asked, gm.do("day next"), gm.http.post("files", data={"_command": "backup"})):
        assert response.status_code == 403 and "--public-gm" in response.text
    assert party.open.head() == before


def test_a_proxy_that_is_pointed_at_the_gms_port_serves_nobody(public):
    gm = public.client("gm")
    assert gm.http.get("", headers={"X-Forwarded-For": "127.0.0.1"}).status_code == 403
    assert gm.http.get("", headers={"Host": "away.test"}).status_code == 421
    link = public.link("Kim").replace(PUBLIC, f"http://127.0.0.1:{gm.http.base_url.port}")
    assert "--port" in Client(link).joined.text


def test_a_tunnel_that_was_left_on_does_not_reach_the_gm_of_a_local_table(live):
    assert live.client("gm").http.get("", headers={"Via": "1.1 tunnel"}).status_code == 403


def test_the_gm_can_ask_for_files_under_the_public_name(party):
    with closing(Running(party.open.location, public=PUBLIC, public_gm=True)) as live:
        gm = live.client("gm")
        assert gm.http.headers["Host"] == "away.test"
        gm.http.post("files", data={"_command": "backup"})
        assert gm.get("download", name="test.backup").content.startswith(b"SQLite")


def test_a_seat_past_its_rates_is_refused_and_nobody_else_is(slow_rates, public, party):
    kim, gm = public.client("Kim"), public.client("gm")
    assert [kim.do("pay", PAYMENT).status_code for _ in range(32)] == [200] * 30 + [429] * 2
    assert party("pc show Mira")["balance"] == 1030
    # It is slowed now, and a stream must not keep its turn.
    with kim.updates() as updates:
        assert next(updates)["seal"] and kim.get().status_code == 200
    # Opening the link was the first, and those were two more.
    assert [kim.get("seals").status_code for _ in range(78)] == [200] * 77 + [429]
    assert public.client("Sam").do("note", words="Still here.").status_code == 200
    assert {gm.do("day next").status_code for _ in range(31)} == {200}


def test_strangers_past_their_rate_keep_out_no_player_and_no_gm(slow_rates, party):
    with closing(Running(party.open.location, public=PUBLIC, public_gm=True)) as live:
        stranger = Client(live.link("Kim") + "x", live.port)
        assert [stranger.get().status_code for _ in range(50)] == [403] * 49 + [429]
        live.client("gm").http.post("seats", data={"place": player_viewer("Kim").place})
        for client in map(live.client, ("Kim", "gm")):
            page = client.get()
            assets = re.findall(r'(?:href|src)="([^"]*assets/[^"]*)"', page.text)
            assert len(assets) >= 3 and {each.status_code for each in (page, *map(client.get, assets))} == {
                200
            }
            assert not any(each.startswith("/") for each in assets)


def test_a_poll_brings_only_what_changed(public, party, monkeypatch):
    monkeypatch.setattr("commands.web.streams.BEAT_SECONDS", 0.1)
    kim = public.client("Kim")
    first = kim.get("poll").json()
    assert kim.get("poll", has=first["has"]).json()["regions"] == {}
    party("pay Vane Mira 1gp")
    changed = kim.get("poll", has=first["has"]).json()["regions"]
    assert "9gp" in changed["sheet"] and "clocks" in first["regions"].keys() - changed.keys()


def connected(port, sent=""):
    connection = socket.create_connection(("127.0.0.1", port), timeout=20)
    connection.sendall(sent.encode())
    return connection


def is_dropped(connection):
    with suppress(ConnectionResetError):
        return connection.recv(1) == b""
    return True


def start_of_upload(link, length):
    return (
        f"POST /gm/files HTTP/1.1\r\nHost: localhost\r\nCookie: {urlsplit(link).query}\r\nContent-Length: {length}\r\n"
        "Content-Type: multipart/form-data; boundary=b\r\n\r\n"
    )


def test_idle_and_half_sent_connections_are_dropped_and_a_stream_is_not(live, party, monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 0.5)
    with live.client("Kim").updates() as updates:
        next(updates)
        for sent in ("", "GET / HTTP/1.1\r\nHo", start_of_upload(live.link("gm"), 999) + "--b"):
            with connected(live.port, sent) as connection:
                assert is_dropped(connection)
        with connected(live.port, "GET / HTTP/1.1\r\nA: ") as dripping, pytest.raises(ConnectionError):
            for _ in range(200):
                dripping.sendall(b"a")
                time.sleep(0.05)
        party("day next")
        assert next(updates)["seal"] == party.open.head().seal


def test_an_upload_that_keeps_coming_may_take_longer(live, monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 1)
    pieces = [
        b'--b\r\nContent-Disposition: form-data; name="x"\r\n\r\n',
        *[b"x" * 2**14] * 15,
        b"\r\n--b--\r\n",
    ]
    with connected(live.port, start_of_upload(live.link("gm"), sum(map(len, pieces)))) as connection:
        for piece in pieces:
            connection.sendall(piece)
            time.sleep(0.1)
        assert connection.recv(8) == b"HTTP/1.1"


def test_a_newcomer_takes_the_place_of_the_longest_silent(party, monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 100)
    monkeypatch.setattr(serving, "make_room", lambda: 200)
    with closing(Running(party.open.location)) as live, ExitStack() as stack:
        idle = [stack.enter_context(connected(live.port)) for _ in range(501)]
        assert live.client("gm").do("day next").status_code == 200
        assert all(map(is_dropped, idle[:301]))


def test_it_prints_nothing_for_dropped_uploads_and_stops_quietly_in_the_middle_of_things(party):
    with serving_apart(options=["--public-url", PUBLIC]) as (process, links), ExitStack() as stack:
        port, gms_port = (urlsplit(links[each]).port for each in ("url", "gm"))
        file = '--b\r\nContent-Disposition: form-data; name="_upload"; filename="a.csv"\r\n\r\nName'
        for sent in (file, "not a form"):
            with connected(gms_port, start_of_upload(links["gm"], 999) + sent):
                time.sleep(0.2)
        kim = Client(links["seats"]["Kim"], port)
        stack.enter_context(connected(gms_port, start_of_upload(links["gm"], 999) + file))
        stack.enter_context(kim.http.stream("GET", "poll", params={"has": kim.get("poll").json()["has"]}))
        for _ in range(150):
            stack.enter_context(connected(port, "GET / HTTP/1.1\r\nHost: away.test\r\n\r\n"))
        kim.get("seals")
        process.send_signal(signal.SIGINT)
        printed, complaints = process.communicate(timeout=30)
    assert (process.returncode, complaints) == (0, "") and "token" not in printed
