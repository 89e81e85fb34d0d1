"""Reads in a long campaign: `python -m tests.benchmarks.reads FOLDER [PART...]`.

The parts are age, writers and distance. FOLDER keeps the campaigns for the next run.

- age: the processor time of reads whose answer is small, at 100,000 mixed entries against one evening.
- writers: the longest that a writer waits for its lock while a long read runs.
- distance: statements and seconds on the PostgreSQL that CAMPAIGN_TEST_POSTGRES names, with 20 ms added to each
  round trip, at 20,000 mixed entries.
"""

import os
import resource
import shlex
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from tests.benchmarks import decade
from tests.support.relay import relay_to
from tests.support.servers import scratch_database
from tests.support.terminal import Terminal

LONG, DISTANT, RUNS, DELAY = 100_000, 20_000, 5, 0.02
SMALL = (
    "status",
    "status --at {entry}",
    "status --at {early}",
    "report recap",
    "report recap {session} --gm",
    "report card 7H --session {session}",
    "report card 'The Sun'",
    "report contests --session {session}",
    "report statement Vane --session {session}",
    "report turns --session {session}",
    "report standing",
    "report spending",
    "replay {entry}",
)
SLOW = (
    "verify",
    "report rebuild",
    "chronicle long.html --replace",
    "sql 'select count(*) from events'",
    "sql 'with recursive n(i) as (select 1 union all select i from n) select count(*) from n' --seconds 3",
)
FAR = ("npc list", "report recap", "report recap --gm", "replay session:{session}", "log", "status")


def campaign_of(folder, entries):
    path = folder / f"decade-{entries}"
    if not path.exists():
        decade.build(path, entries)
    return path


def moments(terminal):
    """The last game session, an entry in the middle of it, and the same entry of the first."""
    last = terminal("session list")["sessions"][-1]
    return {"session": last["session"], "entry": last["first_entry"] + 44, "early": len(decade.SETUP) + 45}


def start(location, command, cwd=None):
    words = [Path(sys.executable).with_name("campaign"), "-c", location, *shlex.split(command)]
    return subprocess.Popen(words, cwd=cwd, stdout=subprocess.DEVNULL)


def processor_seconds(location, command):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    if start(location, command).wait():
        sys.exit(f"{command} failed.")
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def age(folder):
    paths = [campaign_of(folder, entries) for entries in (0, LONG)]
    values = [moments(Terminal(path)) for path in paths]
    for command in SMALL:
        jobs = [(path, command.format(**own)) for path, own in zip(paths, values, strict=True)]
        # The first run builds whatever the read model lacks.
        _, *runs = ([processor_seconds(*job) for job in jobs] for _ in range(RUNS + 1))
        new, long = map(median, zip(*runs, strict=True))
        print(f"{command:45} {new:5.2f} s new, {long:5.2f} s long: {long / new:.2f} times", flush=True)


def writers(folder):
    path = campaign_of(folder, LONG)
    with closing(sqlite3.connect(path, isolation_level=None, timeout=60)) as writer:
        for command in SLOW:
            reader, waits = start(path, command, folder), []
            while reader.poll() is None:
                before = time.perf_counter()
                writer.execute("BEGIN EXCLUSIVE")
                waits.append(time.perf_counter() - before)
                writer.execute("ROLLBACK")
                time.sleep(0.05)
            print(f"{command[:45]:45} longest of {len(waits)} waits: {max(waits):.3f} s", flush=True)


def distance(folder):
    with scratch_database() as database, relay_to(database) as relay:
        if database.password:
            os.environ["PGPASSWORD"] = database.password
        os.environ["XDG_CACHE_HOME"] = str(folder / "caches")
        Terminal()(f"copy '{campaign_of(folder, DISTANT)}' '{database.address('decade')}'")
        terminal = database.terminal("decade", **relay.options)
        values = moments(terminal)
        terminal("report recap")
        relay.delay = DELAY
        for command in FAR:
            relay.cut(None)
            before = time.perf_counter()
            terminal(command.format(**values))
            print(
                f"{command:45} {relay.statements:3} statements, {time.perf_counter() - before:.2f} s",
                flush=True,
            )


def main(folder, *parts):
    Path(folder).mkdir(exist_ok=True)
    for part in (age, writers, distance):
        if part.__name__ in parts or not parts:
            part(Path(folder).resolve())


if __name__ == "__main__":
    main(*sys.argv[1:])
