"""`campaign serve`, as its own process."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import httpx
import pytest

from commands.web import serving as listening
from tests.support.live_table import CAMPAIGN, Client, serving_apart
from tests.support.networks import on_networks


def test_the_first_line_gives_the_links_and_killing_it_loses_nothing(party):
    with serving_apart() as (_, links):
        assert list(links) == ["url", "gm", "seats"] and list(links["seats"]) == ["Kim", "Sam"]
        assert links["url"].startswith("http://127.0.0.1:")
        paid = Client(links["seats"]["Kim"]).do("pay", payer="Vane", payee="Mira", amount="1gp")
        assert paid.status_code == 200
    assert party("pc show Mira")["balance"] == 1100


def test_it_stops_quietly_with_a_stream_open_and_logs_no_token(party):
    with serving_apart() as (process, links), Client(links["gm"]).updates() as updates:
        next(updates)
        process.send_signal(signal.SIGINT)
        printed, complaints = process.communicate(timeout=30)
    assert (process.returncode, complaints) == (0, "")
    assert "token" not in printed


def test_a_port_in_use_is_named(campaign):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in campaign.not_understood(f"serve --port {port} --no-browser")


def test_the_demo_finishes_by_itself_where_there_is_no_terminal(terminal):
    assert "`campaign serve` opens it at the live table" in terminal.text("demo heist --serve")


def test_on_a_network_the_seats_links_name_this_computer_and_the_gm_is_warned(party, campaign, monkeypatch):
    asked_for = []

    def on_loopback(address, port):
        asked_for.append(address)
        return socket.create_server(("127.0.0.1", port))

    monkeypatch.setattr(listening, "_listen", on_loopback)
    on_networks(monkeypatch, {"eth0": "192.168.1.20"}, route="192.168.1.20")
    monkeypatch.setattr(listening.Server, "run", lambda server: server.close())
    monkeypatch.setattr(listening.gc, "set_threshold", lambda _: None)
    told = campaign.text("serve --lan --port 0 --no-browser")
    assert "http://192.168.1.20:" in told and "not encrypted" in told
    assert "not encrypted" not in campaign.text("serve --port 0 --no-browser")
    assert asked_for == ["0.0.0.0", "127.0.0.1"]


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a pseudo-terminal.")
def test_at_a_terminal_the_demo_opens_in_the_browser():
    # It takes any free port, and `echo` stands in for the browser.
    any_port = "import commands.service.host as host; new = host.Serving.__new__; new.__defaults__ = (0, *new.__defaults__[1:]); "
    words = [*CAMPAIGN[:2], CAMPAIGN[2].replace("from commands", any_port + "from commands")]
    ours, theirs = os.openpty()
    terminal = {"stdin": theirs, "stdout": theirs, "env": os.environ | {"BROWSER": "echo"}}
    with (
        subprocess.Popen([*words, "demo", "heist", "--serve"], **terminal) as process,
        os.fdopen(ours) as screen,
    ):
        os.close(theirs)
        try:
            opened = next(line.strip() for line in screen if line.startswith("http"))
            assert "The Orrery Job" in Client(opened).get().text
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="It has none of these signals.")
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGQUIT", "SIGKILL"])
def test_however_it_is_stopped_it_leaves_no_served_backup_behind(party, tmp_path, monkeypatch, name):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    # Tests that are run in the background, or under nohup, would pass these on as ignored.
    heeding = "import signal as s; [s.signal(it, s.SIG_DFL) for it in (s.SIGHUP, s.SIGQUIT)]; "
    with serving_apart(heeding) as (process, links):
        gm = Client(links["gm"])
        gm.http.post("files", data={"_command": "backup"})
        assert gm.get("download", name="test.backup").content.startswith(b"SQLite")
        process.send_signal(getattr(signal, name))
        _, complaints = process.communicate(timeout=30)
    assert list(scratch.iterdir()) == []
    assert (process.returncode, complaints) == (-signal.SIGKILL if name == "SIGKILL" else 0, "")


@pytest.mark.skipif(sys.platform == "win32", reason="It has no SIGHUP.")
def test_a_backup_that_is_still_being_made_is_not_left_behind_either(party, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    hangs_up = (
        "import os, signal, time, ledger.safekeeping.copies as copies;"
        "copies.verify = lambda *_, **__: (os.kill(os.getpid(), signal.SIGHUP), time.sleep(2), 1 / 0); "
    )
    with serving_apart(hangs_up) as (process, links):
        with suppress(httpx.TransportError):
            Client(links["gm"]).http.post("files", data={"_command": "backup"})
        process.communicate(timeout=30)
    assert (process.returncode, list(scratch.iterdir())) == (0, [])
