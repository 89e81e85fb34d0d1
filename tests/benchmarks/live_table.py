"""The live table's figures, as ratios in one run: `python -m tests.benchmarks.live_table FOLDER [taps|memory]`.

It keeps its campaigns in FOLDER, and reads the server's processor time and memory from Linux's /proc.
"""

import json
import os
import resource
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from ledger.store.memory import forget
from tests.benchmarks import decade
from tests.support.live_table import CAMPAIGN, Client
from tests.support.table import Table

SEATS, ENTRIES, ROUNDS, CHANGES = 30, 100_000, 20, 10_000
PAYMENT = {"payer": "Hero 0", "payee": "Hero 1", "amount": "1cp"}


def seated(folder, entries):
    """A copy of the campaign of that length, with a PC for each seat."""
    original = folder / f"decade-{entries}"
    if not original.exists():
        decade.build(original, entries)
    path = shutil.copy(original, folder / f"seated-{entries}")
    forget(path)
    with closing(Table(path)) as table:
        table(*(f"pc add 'Hero {n}' --player 'Player {n}' --purse 1000gp" for n in range(SEATS)), "balance")
    return path


def stream_of(link):
    """A bare socket, so that reading thirty of them costs the server's processor next to nothing."""
    parts = urlsplit(link)
    connection = socket.create_connection(("127.0.0.1", parts.port))
    path = parts.path.replace("join", "events")
    connection.sendall(
        f"GET {path} HTTP/1.1\r\nHost: {parts.netloc}\r\nCookie: {parts.query}\r\n\r\n".encode()
    )
    with connection:
        return connection.makefile("rb")


class Served:
    def __init__(self, process, streams, payer):
        self.process, self.streams, self.payer = process, streams, payer
        self._await_updates()

    def _await_updates(self):
        lines = [next(line for line in stream if line.startswith(b"data: ")) for stream in self.streams]
        return {line.partition(b",")[0] for line in lines}

    def processor_seconds(self):
        tasks = Path(f"/proc/{self.process.pid}/task").iterdir()
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9

    def megabytes(self):
        return (
            int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) * resource.getpagesize() / 1e6
        )

    def tap(self):
        """The seconds until the last stream has the payment, and the server's processor time."""
        start, used = time.perf_counter(), self.processor_seconds()
        assert self.payer.do("pay", PAYMENT).status_code == 200
        assert len(self._await_updates()) == 1, "The streams are at different seals."
        return time.perf_counter() - start, self.processor_seconds() - used


@contextmanager
def served(path):
    words = [*CAMPAIGN, "-c", path, "serve", "--port", "0", "--no-browser", "--json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as process, ExitStack() as stack:
        stack.callback(process.terminate)
        links = json.loads(process.stdout.readline())
        streams = [stack.enter_context(stream_of(link)) for link in (*links["seats"].values(), links["gm"])]
        yield Served(process, streams, Client(links["seats"]["Player 0"]))


def cold_payment(path):
    start = time.perf_counter()
    process = subprocess.Popen([*CAMPAIGN, "-c", path, "pay", *PAYMENT.values()], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime


def taps(folder):
    new, long = seated(folder, 0), seated(folder, ENTRIES)
    apart = shutil.copy(new, folder / "apart")
    forget(apart)
    with served(new) as young, served(long) as old:
        rounds = [(cold_payment(apart), young.tap(), old.tap()) for _ in range(ROUNDS)]
    for at, kind in enumerate(("Wall", "Processor")):
        cold, first, later = (median(each[job][at] for each in rounds) * 1000 for job in range(3))
        print(
            f"{kind} time: a cold pay {cold:.0f} ms, a tap {first:.1f} ms ({first / cold:.2f} of it),",
            end=" ",
        )
        print(f"and at {ENTRIES:,} entries {later:.1f} ms ({later / first:.2f} times).")


def memory(folder):
    with served(seated(folder, 0)) as table:
        for number in range(1, CHANGES + 1):
            table.tap()
            if number % (CHANGES // 10) == 0:
                print(f"After {number:,} changes: {table.megabytes():.1f} MB", flush=True)


if __name__ == "__main__":
    place = Path(sys.argv[1]).resolve()
    place.mkdir(exist_ok=True)
    # The command line is timed with its bytecode, as it is once installed.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.update(XDG_DATA_HOME=str(place / "data"), CAMPAIGN_AUTHOR="gm")
    for part in sys.argv[2:] or ("taps", "memory"):
        {"taps": taps, "memory": memory}[part](place)
