"""`python -m tests.benchmarks.reports [ENTRIES] [FOLDER]` times the reports and the chronicle of a long campaign.

The campaign is synthetic: payments among six PCs, with a new day every 50 entries and a new game session every
200, performed in one unit of work. One that is in FOLDER already is used again.
"""

import random
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from ledger.campaign import StoredCampaign
from ledger.engine.decision import Call
from ledger.money.actions import Pay
from ledger.play.days import PassDays
from ledger.play.sessions import EndSession, StartSession
from ledger.world.names import WORLD, everyone
from projections.model.read_model import cache_path
from tests.support.browser import chromium
from tests.support.terminal import Terminal

PCS = ("Vane", "Mira", "Oto", "Ilse", "Bram", "Yara")
PURPOSES = ("rope", "lamp oil", "the ferry", "a bribe", "salvage", "wages", "a room at the inn")
COMMANDS = (
    "report rebuild",
    "log",
    "balance",
    "report search ferry",
    "report search ferry",
    "report recap",
    "report statement Vane",
    "report spending",
    "sql 'select sum(amount) from payments'",
    "export sqlite long.db --replace",
    "chronicle long.html --replace",
)
# Types into the search box, and waits for the frame that shows the result.
TYPE = """async (text) => {
    const start = performance.now(), box = document.querySelector("input");
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return [performance.now() - start, document.getElementById("count").textContent];
}"""


def build(path, size):
    terminal, rng, call = Terminal(path), random.Random(0), Call("gm")
    terminal("init Long", *(f"pc add {name} --purse 100000gp" for name in PCS), "session start")
    campaign = StoredCampaign.open(path)
    with campaign.changing() as work:
        holders = [WORLD, *(pc.key for pc in everyone(work, "pc"))]
        while (number := work.head.number + 1) <= size:
            if number % 200 < 2:
                action = StartSession() if number % 200 else EndSession()
            elif number % 50 == 2:
                action = PassDays()
            else:
                action = Pay(*rng.sample(holders, 2), rng.randint(1, 2000), rng.choice(PURPOSES))
            work.perform(action, call)
    campaign.close()


def time_command(path, command):
    def processor():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start, used = time.perf_counter(), processor()
    program = Path(sys.executable).with_name("campaign")
    subprocess.run([program, *shlex.split(command)], cwd=path.parent, check=True, stdout=subprocess.DEVNULL)
    print(
        f"{command:45} {time.perf_counter() - start:6.2f} s, {processor() - used:6.2f} s of CPU", flush=True
    )


def time_page(file):
    with chromium() as browser:
        page = browser.new_page()
        start = time.perf_counter()
        page.goto(file.as_uri())
        page.wait_for_selector("summary")
        print(
            f"The chronicle, {file.stat().st_size / 1e6:.1f} MB, opens in {time.perf_counter() - start:.2f} s"
        )
        for text in ("ferry", "lamp oil vane", "no such words"):
            taken, count = page.evaluate(TYPE, text)
            print(f"Searching for {text!r}: {taken:.0f} ms, {count}")


def main(size="100000", folder=None):
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(folder or scratch, "long.campaign").resolve()
        if not path.exists():
            build(path, int(size))
        cache_path(path).unlink(missing_ok=True)
        for command in COMMANDS:
            time_command(path, command)
        time_page(path.with_suffix(".html"))


if __name__ == "__main__":
    main(*sys.argv[1:])
