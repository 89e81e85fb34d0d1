"""The live table's figures, as ratios in one run: `python -m tests.benchmarks.live_table FOLDER [PART...]`.

The parts are `taps` and `memory`, and at ten times the usual size `pages`, `waits` and `crowd`.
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
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from commands.web.shortcuts import FOR_PLAYERS, FOR_THE_GM
from ledger.store.memory import forget
from tests.benchmarks import decade, metropolis
from tests.support.live_table import CAMPAIGN, Client
from tests.support.table import Table

SEATS, ENTRIES, ROUNDS, CHANGES = 30, 100_000, 20, 10_000
PAYMENT = {"payer": "Hero 0", "payee": "Hero 1", "amount": "1cp"}
PAGE_ROUNDS, WAIT_SECONDS = 5, 5
LARGEST_PAGE, LONGEST_WAIT = 100_000, 0.25
# Each by its entry.
HERO, LONG_NOTE = "pc:5", 24080
LOOKING_UP = [
    "",
    "commands",
    "commands?words=trinket+19",
    "why?entry=2100",
    f"why?entry={LONG_NOTE}",
    "do?_command=note&_field=about&_sought=trinket+19",
    "record",
    "record?words=bread",
    f"about?ref={HERO}",
    f"about?ref={HERO}&tab=history",
    f"about?ref={HERO}&tab=statement",
    "about?ref=world&tab=statement",
    "do?_command=status",
    "do?_command=log",
    "do?_command=pc+show&name=Hero+0",
    "do?_command=report+statement&name=Hero+0",
]
EVERYDAY = {
    "Player 0": [*LOOKING_UP, *(f"do?_command={each.command}" for each in FOR_PLAYERS)],
    "gm": [
        *LOOKING_UP,
        "seats",
        *(f"do?_command={each.command}" for each in FOR_THE_GM),
        *(f"do?_command={each}" for each in ("item give", "npc add", "persuade start", "session end")),
    ],
}
TAPS = [
    ("Player 0", "pay", PAYMENT),
    ("Player 0", "roll", {"notation": "d20", "by": "Hero 0"}),
    ("gm", "deck draw", {"name": "main", "to": "Hero {number}"}),
    (
        "gm",
        "persuade start",
        {"pc": "Hero 0", "addressed": "Stranger {number}", "--cards": "8S 4D | 9S 5D 2C"},
    ),
    ("Player 0", "persuade play", {"played": "9S 5D"}),
    ("Player 0", "persuade resolve", {}),
    ("gm", "day next", {}),
]
SLIPS = [
    ("note", {"words": "Odd.", "about": "Trinkit 77"}),
    ("item give", {"name": "trink", "to": "Hero 1"}),
    ("pay", PAYMENT | {"payee": "Strangr"}),
]
WORST_READS = [
    "do?_command=replay&what=session:1",
    "do?_command=item+list",
    "do?_command=npc+list",
    "do?_command=report+search&words=trinket",
    "do?_command=report+statement&name=world&csv=on",
    "do?_command=log&last=20000",
    "do?_command=status&--at=20000",
    "",
]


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


def crowded(folder, name):
    """A copy of the campaign of ten times the usual size, with its read model."""
    original = folder / "metropolis"
    if not original.exists():
        metropolis.build(original)
        with closing(Table(original)) as table:
            table("balance", "report search bread")
    shutil.copy(folder / "metropolis.cache", folder / f"{name}.cache")
    path = shutil.copy(original, folder / name)
    forget(path)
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
    def __init__(self, process, streams, links):
        self.process, self.streams, self.links = process, streams, links
        self.clients = {who: Client(links[who]) for who in ("Player 0", "gm")}
        self.await_updates()

    def await_updates(self):
        lines = [next(line for line in stream if line.startswith(b'data: {"')) for stream in self.streams]
        self.largest_update = max(map(len, lines))
        return {line.partition(b",")[0] for line in lines}

    def processor_seconds(self):
        """Its readers' too."""
        # Linux numbers a process's own clock so. It counts the threads that have ended too.
        return sum(time.clock_gettime(~int(each.name) << 3 | 2) for each in self._processes())

    def _processes(self):
        children = subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True, text=True)
        return [Path("/proc", each) for each in (str(self.process.pid), *children.stdout.split())]

    def settle(self):
        """Until its readers have started."""
        while True:
            used = self.processor_seconds()
            time.sleep(1)
            if self.processor_seconds() - used < 0.1:
                return

    def megabytes(self):
        return (
            int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) * resource.getpagesize() / 1e6
        )

    def tap(self, who="Player 0", command="pay", fields=PAYMENT):
        """The seconds until the last stream has the change, and the server's processor time."""
        start, used = time.perf_counter(), self.processor_seconds()
        response = self.clients[who].do(command, fields)
        assert response.status_code == 200, response.text
        assert len(self.await_updates()) == 1, "The streams are at different seals."
        return time.perf_counter() - start, self.processor_seconds() - used


@contextmanager
def served(path):
    words = [*CAMPAIGN, "-c", path, "serve", "--port", "0", "--no-browser", "--json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as process, ExitStack() as stack:
        stack.callback(process.terminate)
        links = json.loads(process.stdout.readline())
        streams = [stack.enter_context(stream_of(link)) for link in (*links["seats"].values(), links["gm"])]
        table = Served(process, streams, links["seats"] | {"gm": links["gm"]})
        table.settle()
        yield table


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


def pages(folder):
    """Each is asked for just after a change, when least is kept from before."""
    apart = crowded(folder, "apart")
    with served(crowded(folder, "crowded")) as table:
        for who, paths in EVERYDAY.items():
            client = Client(table.links[who])
            for path in paths:
                rounds = []
                for _ in range(PAGE_ROUNDS):
                    table.tap()
                    start, used = time.perf_counter(), table.processor_seconds()
                    response = client.get(path)
                    took = time.perf_counter() - start, table.processor_seconds() - used
                    rounds.append([own / cold for own, cold in zip(took, cold_payment(apart), strict=True)])
                assert response.status_code == 200, (path, response.text)
                wall, processor = map(median, zip(*rounds, strict=True))
                size = len(response.content)
                print(
                    f"{who:8} {path or 'the screen':46} {wall:5.2f} of a cold pay ({processor:.2f} in processor time),",
                    f"{size / 1000:6.1f} kB{'  OVER' * (wall > 1 or size > LARGEST_PAGE)}",
                    flush=True,
                )


def _waits_behind(table, gm, path, readers):
    """The GM's payments, and the longest read, while those seats each ask for it again and again."""
    deadline = time.perf_counter() + WAIT_SECONDS

    def read(client):
        longest = 0
        while (start := time.perf_counter()) < deadline:
            response = client.http.get(path, timeout=None)
            assert response.status_code in (200, 503), (path, response.text)
            longest = max(longest, time.perf_counter() - start)
        return longest

    with ThreadPoolExecutor(len(readers) or 1) as pool:
        reads, times = [pool.submit(read, each) for each in readers], []
        while (start := time.perf_counter()) < deadline or not all(each.done() for each in reads):
            assert gm.do("pay", PAYMENT).status_code == 200
            times.append(time.perf_counter() - start)
            table.await_updates()
            time.sleep(0.1)
    return times, max((each.result() for each in reads), default=0)


def waits(folder):
    with served(crowded(folder, "crowded")) as table:
        gm, seats = Client(table.links["gm"]), [Client(table.links[f"Player {n}"]) for n in range(1, 6)]
        alone = median(_waits_behind(table, gm, "", [])[0])
        print(f"A payment alone takes {alone:.3f} s.")
        _slips(table)
        for path, readers in [*((each, seats[:1]) for each in WORST_READS), (WORST_READS[0], seats)]:
            times, read = _waits_behind(table, gm, path, readers)
            print(
                f"Behind {len(readers)} x {path or 'the screen':46} ({read:5.1f} s): {len(times)} payments wait",
                f"{median(times) - alone:.3f} s, and at most {max(times) - alone:.3f} s",
                "  OVER" * (max(times) - alone > LONGEST_WAIT),
                flush=True,
            )


def _slips(table):
    """A change holds the lock, so all the time that a seat's refused one takes is a wait."""
    for command, fields in SLIPS:
        table.tap()
        start, used = time.perf_counter(), table.processor_seconds()
        assert table.clients["Player 0"].do(command, fields).status_code == 400
        took = time.perf_counter() - start
        print(
            f"A seat's {command} with {fields} is refused in {took:.3f} s",
            f"({table.processor_seconds() - used:.3f} s of processor time){'  OVER' * (took > LONGEST_WAIT)}",
        )


def crowd(folder):
    apart, rounds = crowded(folder, "apart"), {command: [] for _, command, _ in TAPS}
    with served(crowded(folder, "crowded")) as table:
        colds, sizes = [], []
        for number in range(ROUNDS):
            colds.append(cold_payment(apart))
            for who, command, fields in TAPS:
                filled = {name: value.format(number=number) for name, value in fields.items()}
                rounds[command].append(table.tap(who, command, filled))
                sizes.append(table.largest_update)
    cold = [median(each) for each in zip(*colds, strict=True)]
    print(f"A cold pay takes {cold[0] * 1000:.0f} ms. The largest update is {max(sizes) / 1000:.1f} kB.")
    for command, times in rounds.items():
        wall, processor = (median(each) for each in zip(*times, strict=True))
        print(
            f"{command:16} reaches {SEATS} seats in {wall * 1000:4.0f} ms, {wall / cold[0]:.2f} of a cold pay",
            f"({processor / cold[1]:.2f} in processor time){'  OVER' * (wall > cold[0] / 2)}",
        )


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
    parts = {each.__name__: each for each in (taps, memory, pages, waits, crowd)}
    for part in sys.argv[2:] or parts:
        parts[part](place)
