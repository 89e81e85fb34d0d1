"""This source beside an installed release, in one run: `python -m tests.benchmarks.against_release FOLDER PROGRAM`.

PROGRAM is the release's `campaign`, in an environment of its own. It takes a few minutes.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median

from tests.benchmarks.speed import AFTER, BEFORE, EVERYDAY, Bench, row

RUNS, CHANGES = 15, 300
SETUP = (
    "init Timed",
    "place add Quay --day-rate 5sp",
    "pc add Vane --skill orator=3 --purse 100gp",
    "npc add Warden --skill ascetic=2",
    "persuade start Vane Warden --cards '9H 9D | JH 10D 2C'",
    "persuade play JH 10D",
    "persuade resolve",
    "day next",
    "balance",
)
RESOLVED = 7
THROUGH_THE_API = """
from commands.api import Campaign
campaign = Campaign.open(sys.argv[1])
def change():
    campaign.do("pay", "world", "Vane", "1cp", author="gm")
"""
# As a front door that has no words to parse does it.
THROUGH_THE_SERVICE = """
from pathlib import Path
from commands.parser.root import parse_request
from commands.service.actors import Actor
from commands.service.host import Host, Request
from commands.service.open_campaign import OpenCampaign
from commands.service.options import Options
campaign = OpenCampaign(Path(sys.argv[1]), Host(parse_request))
def change():
    campaign.perform(Actor("gm"), Request("pay", {"payer": "world", "payee": "Vane", "amount": "1cp"}, Options()))
"""
CHANGING = f"""
import sys, time
%s
change()
start = time.process_time()
for _ in range({CHANGES}):
    change()
print((time.process_time() - start) / {CHANGES})
"""
# One campaign is locked by someone else for two seconds, while a change to it waits. How long does a change to another take?
BESIDE_A_WAIT = """
import sqlite3, sys, threading, time
from commands.api import Campaign
busy, free = map(Campaign.open, sys.argv[1:])
free.do("pay", "world", "Vane", "1cp", author="gm")
holder = sqlite3.connect(sys.argv[1], check_same_thread=False)
holder.execute("BEGIN IMMEDIATE")
threading.Timer(2, holder.rollback).start()
threading.Thread(target=lambda: busy.do("roll", "d6", author="gm")).start()
time.sleep(0.2)
start = time.perf_counter()
free.do("pay", "world", "Vane", "1cp", author="gm")
print(time.perf_counter() - start)
"""


def cold_job(bench, call, command):
    def job():
        for other in BEFORE.get(command, ()):
            bench.run(f"{call} {other}")
        cost = bench.run(f"{call} {command.format(middle=RESOLVED)}")
        for other in AFTER.get(command, ()):
            bench.run(f"{call} {other}")
        return cost

    return job


def seconds(bench, program, script, *files):
    words = [program.with_name("python"), "-c", script, *files]
    return float(subprocess.check_output(words, cwd=bench.folder, env={}))


def compare(bench, release):
    programs = {"now": bench.bin / "campaign", "then": release}
    calls = {name: f"{program} -c {name}" for name, program in programs.items()}
    for name, call in calls.items():
        for leftover in bench.folder.glob(f"{name}*"):
            leftover.unlink()
        for command in SETUP:
            bench.run(f"{call} {command}")
        shutil.copy(bench.folder / name, bench.folder / f"other-{name}")
    for command in EVERYDAY:
        costs = bench.interleaved(
            RUNS, **{name: cold_job(bench, call, command) for name, call in calls.items()}
        )
        row(f"{command}, against the release", costs["now"], costs["then"])
        print(f"Processor time: {costs['now'].processor_seconds / costs['then'].processor_seconds:.2f}")
    ways = [("then", THROUGH_THE_API), ("now", THROUGH_THE_API), ("now", THROUGH_THE_SERVICE)]
    runs = [[seconds(bench, programs[name], CHANGING % way, name) for name, way in ways] for _ in range(RUNS)]
    then, *changes = map(median, zip(*runs, strict=True))
    for way, now in zip(("the API", "an open campaign"), changes, strict=True):
        print(
            f"| A change through {way}, processor time | {now * 1000:.2f} ms | {then * 1000:.2f} ms | {now / then:.2f} |"
        )
    now, then = (
        seconds(bench, program, BESIDE_A_WAIT, name, f"other-{name}") for name, program in programs.items()
    )
    print(f"| A change while another campaign waits | {now:.3f} s | {then:.3f} s | {now / then:.3f} |")


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(exist_ok=True)
    compare(Bench(Path(sys.argv[1]).resolve()), Path(sys.argv[2]).absolute())
