"""The speed figures, as ratios in one run: `python -m tests.benchmarks.speed FOLDER [PART...]`.

It installs the wheel into FOLDER and keeps its campaigns there. The parts are everyday, long, verify,
payments, tenfold and mixed. It needs GNU time, Debian's ledger and hledger, and about 6 GB of disk. The part verify
alone takes a few minutes, and needs neither ledger nor much disk.
"""

import shlex
import subprocess
import sys
import time
from functools import cache, partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tests.benchmarks import decade, payments
from tests.support.terminal import Terminal

ROOT = Path(__file__).parents[2]
RUNS, VERIFY_RUNS, WHOLE_FILE_RUNS = 30, 7, 3
PAYMENTS, ENTRIES = 100_000, 1_000_000
FLOOR = """\
import typer
from eventsourcing.application import Application

def main():
    app = Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": "floor.db"})
    app.recorder.max_notification_id()

typer.run(main)
"""
PERSUADE = "persuade start Vane Warden --cards '9H 9D | JH 7D 2C'"
EVERYDAY = (
    "pay world Vane 1gp",
    "roll 2d6",
    PERSUADE,
    "status",
    "log",
    "undo",
    "replay {middle}",
    "balance --at {middle}",
)
# What lets a command be given again and again. It is not timed.
BEFORE = {"undo": ["pay world Vane 1gp"], "log": ["balance"]}
AFTER = {PERSUADE: ["persuade abandon --why timed", "day next"]}


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    # Of every process that the command starts.
    processor_seconds: float


class Bench:
    def __init__(self, folder: Path):
        self.folder = folder
        self.bin = folder / "env" / "bin"
        if not self.bin.exists():
            subprocess.run([sys.executable, "-m", "venv", self.bin.parent], check=True)
            self.run(f"{self.bin}/pip install --quiet beancount {ROOT}")
        self.run(f"{self.bin}/pip install --quiet --force-reinstall --no-deps {ROOT}")
        (folder / "floor.py").write_text(FLOOR)

    def run(self, command, cwd="") -> Cost:
        report = self.folder / "time.txt"
        words = ["/usr/bin/time", "-f", "%M %U %S", "-o", report, *shlex.split(command)]
        start = time.perf_counter()
        subprocess.run(
            words,
            cwd=self.folder / cwd,
            env={"PATH": f"{self.bin}:/usr/bin", "LANG": "C.UTF-8"},
            stdout=subprocess.DEVNULL,
            check=True,
        )
        seconds = time.perf_counter() - start
        kilobytes, user, system = map(float, report.read_text().split())
        return Cost(seconds, kilobytes / 1000, user + system)

    def interleaved(self, runs, **jobs):
        costs = {name: [] for name in jobs}
        for _ in range(runs):
            for name, job in jobs.items():
                costs[name].append(job())
        return {name: Cost(*map(median, zip(*found, strict=True))) for name, found in costs.items()}

    def everyday_job(self, file, command):
        middle = _middle_resolve(self.folder / file)

        def job():
            for other in BEFORE.get(command, ()):
                self.run(f"campaign -c {file} {other}")
            cost = self.run(f"campaign -c {file} {command.format(middle=middle)}")
            for other in AFTER.get(command, ()):
                self.run(f"campaign -c {file} {other}")
            return cost

        # The read model is caught up before anything is timed.
        self.run(f"campaign -c {file} balance")
        return job

    def campaign_of(self, entries):
        path = self.folder / f"decade-{entries}"
        if not path.exists():
            decade.build(path, entries)
        return path.name

    def import_job(self, count):
        folder = self.folder / f"payments-{count}"
        if not folder.exists():
            folder.mkdir()
            payments.write_files(folder, count)
            for command in ["-c blank init Payments", *(f"-c blank pc add {name}" for name in payments.PCS)]:
                self.run(f"campaign {command}", folder.name)

        def job():
            (folder / "payments.campaign.cache").unlink(missing_ok=True)
            (folder / "payments.campaign").unlink(missing_ok=True)
            self.run("campaign copy blank payments.campaign", folder.name)
            first, *later = sorted(folder.glob("*.csv"))
            cost = self.run(f"campaign import money {first.name}", folder.name)
            for sheet in later:
                self.run(f"campaign import money {sheet.name} --again", folder.name)
            return cost

        return job

    def whole_file_jobs(self, count):
        def job(command):
            return lambda: self.run(f"campaign {command}", f"payments-{count}")

        return {command: job(command) for command in ("report rebuild", "verify", "verify --deep")}

    def balance_against_ledger(self, count, runs):
        costs = self.interleaved(
            runs,
            ours=lambda: self.run("campaign balance", f"payments-{count}"),
            theirs=lambda: self.run("ledger -f payments.journal bal", f"payments-{count}"),
        )
        row(f"balance, {count:,} payments, against ledger bal", costs["ours"], costs["theirs"])


@cache
def _middle_resolve(path):
    """The entry that resolves a persuasion, half way through the campaign."""
    half = Terminal(path)("seal")["entries"] // 2 + len(decade.EVENING) // 2
    return Terminal(path)(f"log --kind persuasion.resolve -n 1 --at {half}")["entries"][0]["entry"]


def row(work, ours, theirs):
    figures = (
        f"{ours.seconds:.3f} s, {ours.megabytes:.0f} MB | {theirs.seconds:.3f} s, {theirs.megabytes:.0f} MB"
    )
    print(f"| {work} | {figures} | {ours.seconds / theirs.seconds:.3f} |", flush=True)


def everyday(bench):
    new = bench.campaign_of(0)
    jobs = {command: bench.everyday_job(new, command) for command in EVERYDAY}
    costs = bench.interleaved(RUNS, floor=lambda: bench.run("python floor.py"), **jobs)
    for command in EVERYDAY:
        row(f"{command}, new, against the floor", costs[command], costs["floor"])


def long(bench):
    files = {"new": bench.campaign_of(0), "old": bench.campaign_of(ENTRIES)}
    for command in EVERYDAY:
        costs = bench.interleaved(
            RUNS, **{age: bench.everyday_job(file, command) for age, file in files.items()}
        )
        row(f"{command}, {ENTRIES:,} entries, against new", costs["old"], costs["new"])


def mixed(bench):
    costs = bench.interleaved(
        1,
        small=lambda: bench.run(f"campaign -c {bench.campaign_of(ENTRIES // 10)} verify"),
        large=lambda: bench.run(f"campaign -c {bench.campaign_of(ENTRIES)} verify"),
    )
    row("verify, ten times the mixed entries", costs["large"], costs["small"])


def verify(bench):
    for count in (PAYMENTS // 5, PAYMENTS):
        folder = f"payments-{count}"
        bench.import_job(count)()
        bench.run("campaign balance", folder)
        costs = bench.interleaved(
            VERIFY_RUNS,
            ours=partial(bench.run, "campaign verify", folder),
            theirs=partial(bench.run, "hledger -f payments.journal check", folder),
        )
        ours, theirs = costs["ours"], costs["theirs"]
        row(f"verify, {count:,} payments, against hledger", ours, theirs)
        print(f"Processor time: {ours.processor_seconds:.2f} s against {theirs.processor_seconds:.2f} s")


def against_peers(bench):
    folder = f"payments-{PAYMENTS}"
    costs = bench.interleaved(
        WHOLE_FILE_RUNS,
        **{"import money": bench.import_job(PAYMENTS)},
        **bench.whole_file_jobs(PAYMENTS),
        hledger=lambda: bench.run("hledger -f payments.journal check", folder),
        beancount=lambda: bench.run("bean-check --no-cache payments.beancount", folder),
    )
    peers = {
        "verify": "hledger",
        "report rebuild": "hledger",
        "import money": "beancount",
        "verify --deep": "beancount",
    }
    for job, peer in peers.items():
        row(f"{job}, {PAYMENTS:,} payments, against {peer}", costs[job], costs[peer])
    bench.balance_against_ledger(PAYMENTS, RUNS)
    print(
        f"{(bench.folder / folder / 'payments.campaign').stat().st_size / PAYMENTS:.0f} bytes a payment, with the file's caches"
    )


def tenfold(bench):
    rows = payments.SHEET_ROWS
    costs = bench.interleaved(1, small=bench.import_job(rows // 10), large=bench.import_job(rows))
    row(f"import money, {rows:,} rows, against a tenth", costs["large"], costs["small"])
    for count in (PAYMENTS, 10 * PAYMENTS):
        bench.import_job(count)()
    small, large = (bench.whole_file_jobs(count) for count in (PAYMENTS, 10 * PAYMENTS))
    for job in small:
        costs = bench.interleaved(1, small=small[job], large=large[job])
        row(f"{job}, ten times the payments", costs["large"], costs["small"])
    bench.balance_against_ledger(10 * PAYMENTS, 5)


PARTS = {
    "everyday": everyday,
    "long": long,
    "verify": verify,
    "payments": against_peers,
    "tenfold": tenfold,
    "mixed": mixed,
}

if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(exist_ok=True)
    made = Bench(Path(sys.argv[1]).resolve())
    for part in sys.argv[2:] or PARTS:
        PARTS[part](made)
