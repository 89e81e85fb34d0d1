"""`python -m tests.benchmarks.session_end [ENTRIES] [FOLDER]` times `session end`, with its backup, as a campaign ages.

A long campaign of every game and a new one take turns to play a short evening. One that is in FOLDER already is used again.
"""

import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.support.terminal import Terminal

ROUNDS = 9
PAYMENTS = 50


def end_an_evening(path):
    """The seconds on the clock, and of the processor."""
    Terminal(path)("session start", *["pay world Vane 1gp"] * PAYMENTS)
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    program = shutil.which("campaign")
    ended = subprocess.run([program, "-c", path, "session", "end"], check=True, capture_output=True)
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    assert b"Backed up to" in ended.stdout, ended.stdout
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(entries, folder):
    kept = folder / "long.campaign"
    if not kept.exists():
        subprocess.run([sys.executable, "-m", "tests.benchmarks.decade", kept, str(entries)], check=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        new, long = Path(scratch, "new.campaign"), Path(shutil.copy(kept, scratch))
        Terminal(new)("init New", "pc add Vane")
        # The first backup has no earlier one to build on.
        (_, first), *rounds = [(end_an_evening(new), end_an_evening(long)) for _ in range(ROUNDS + 1)]
        print(f"{long.stat().st_size / 1e6:.0f} MB; its first backup took {first[0]:.2f} s")
    for index, clock in enumerate(("wall", "processor")):
        young, old = (median(each[side][index] for each in rounds) for side in (0, 1))
        print(f"{clock}: new {young:.3f} s, long {old:.3f} s, {old / young:.2f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        size = int(sys.argv[1]) if sys.argv[1:] else 20_000
        main(size, Path(sys.argv[2] if sys.argv[2:] else temporary))
