"""`campaign serve`, as its own process."""

import json
import signal
import socket
import subprocess
from contextlib import contextmanager

from tests.support.live_table import CAMPAIGN, Client


@contextmanager
def serving():
    words = [*CAMPAIGN, "serve", "--port", "0", "--no-browser", "--json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.kill()


def test_the_first_line_gives_the_links_and_killing_it_loses_nothing(party):
    with serving() as (_, links):
        assert list(links) == ["url", "gm", "seats"] and list(links["seats"]) == ["Kim", "Sam"]
        assert links["url"].startswith("http://127.0.0.1:")
        paid = Client(links["seats"]["Kim"]).do("pay", payer="Vane", payee="Mira", amount="1gp")
        assert paid.status_code == 200
    assert party("pc show Mira")["balance"] == 1100


def test_it_stops_quietly_with_a_stream_open_and_logs_no_token(party):
    with serving() as (process, links), Client(links["gm"]).updates() as updates:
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
