"""Reads are made in other processes, so none can hold up a change."""

import re
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from commands.web import readers
from projections.model.read_model import cache_path
from tests.support.live_table import Client, Running

READS = [
    "do?_command=status",
    "do?_command=log",
    "do?_command=pay",
    "do?_command=note",
    "do?_command=verify",
    "do?_command=restore",
    "do?_command=pc+show&name=Nobody",
    "do?_command=report+statement&name=Vane&csv=on",
    "why?entry=6",
    "commands?words=rent",
    "record?words=vane",
    "about?ref=pc:3",
]


def told(response):
    return response.status_code, re.sub('name="_key" value="[^"]*"', "", response.text)


def test_a_reader_answers_as_the_server_would(live, party):
    party('note --secret "the butler"')
    Path("random.py").write_text("raise SystemExit('A file beside the campaign was imported.')")
    with closing(Running(party.open.location, reads_apart=True)) as apart:
        clients = {who: (live.client(who), apart.client(who)) for who in ("gm", "Kim")}
        for shows in ("yes", "no"):
            party("pay Vane Mira 1sp")
            for gm in clients["gm"]:
                gm.http.post("secrets", data={"show": shows})
            for who, (here, there) in clients.items():
                for path in READS:
                    assert told(there.get(path)) == told(here.get(path)), (who, path)
                assert ("butler" in there.get("why?entry=6").text) == (who == "gm" and shows == "yes")


@contextmanager
def endless_reads(party):
    """Until the block ends, whatever needs the read model waits for it."""
    party("log")
    with closing(sqlite3.connect(cache_path(party.open.location))) as cache:
        cache.execute("BEGIN EXCLUSIVE")
        yield


def test_a_change_is_made_and_shown_while_a_seat_is_still_reading(party, monkeypatch):
    party("deck new main")
    monkeypatch.setattr(readers, "PATIENCE_SECONDS", 0)
    begun, ask = [], readers.Readers._ask
    monkeypatch.setattr(readers.Readers, "_ask", lambda *given: begun.append(given) or ask(*given))
    with closing(Running(party.open.location, reads_apart=True)) as live, ThreadPoolExecutor() as pool:
        gm, kim = live.client("gm"), live.client("Kim")
        assert kim.get("do?_command=status").status_code == 200
        with kim.updates() as updates, endless_reads(party):
            next(updates)
            reads = []
            for _ in range(readers.MOST_FOR_ONE_SEAT):
                reads.append(pool.submit(kim.get, "do?_command=balance"))
                while len(begun) <= len(reads):
                    time.sleep(0.01)
            assert gm.do("pay", payer="Vane", payee="Mira", amount="1gp").status_code == 200
            assert "9gp" in next(updates)["regions"]["sheet"]
            assert gm.do("deck draw", name="main", **{"--cards": "KH"}).status_code == 200
            assert "KH" in "".join(next(updates)["regions"].values())
            assert not any(each.done() for each in reads)
            # Her next takes the place of her oldest.
            assert kim.get("do?_command=roll").status_code == 200
            assert "others were waiting" in reads[0].result().text
        assert reads[1].result().status_code == 200
        with endless_reads(party):
            count, last = len(begun), pool.submit(Client(live.link("gm")).get, "do?_command=balance")
            while len(begun) == count and not last.done():
                time.sleep(0.01)
            live.close()
            assert last.result().text == "The table has closed."


def test_on_postgresql_a_reader_keeps_one_connection_and_sees_each_change(served, database):
    served("pc add Vane --player Kim")
    with closing(Running(served.path, reads_apart=True)) as live:
        kim = live.client("Kim")
        for purse in range(1, 7):
            served("pay world Vane 1gp")
            assert f"{purse}gp" in kim.get("do?_command=pc+show&name=Vane").text
        connected = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
        # The server's, this query's, one that may still be closing, and at most three readers'.
        assert database.sql(connected)[0][0] <= 6
