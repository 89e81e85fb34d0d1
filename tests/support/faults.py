"""Running a command while the disk fails under it.

A process with faults.c preloaded imports the product once, then forks for each trial.
"""

import ctypes
import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from tests.support.processes import start
from tests.support.terminal import Terminal


class Fault(IntEnum):
    FAILED_WRITE = 1
    FULL_DISK = 2
    KILL = 3


class Trial(NamedTuple):
    # None if it was killed.
    code: int | None = None
    said: str = ""
    changes: int = 0


@contextmanager
def faulty_disk(folder):
    """Gives a function that runs a command in the current folder, with a fault at its Nth change."""
    from tests.support.servers import cannot_run

    if sys.platform != "linux" or not shutil.which("gcc"):
        cannot_run("Faults are injected on Linux, with gcc.")
    library, source = folder / "faults.so", Path(__file__).with_suffix(".c")
    subprocess.run(["gcc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("CAMPAIGN_")}
    with subprocess.Popen(
        [sys.executable, "-B", "-m", __name__],
        cwd=Path(__file__).parents[2],
        env=environment | {"LD_PRELOAD": str(library), "CAMPAIGN_AUTHOR": "gm"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as server:

        def attempt(command, fault=Fault.FAILED_WRITE, at=10**9):
            print(json.dumps([str(Path.cwd()), command, fault, at]), file=server.stdin, flush=True)
            return Trial(*json.loads(server.stdout.readline()))

        yield attempt


def _try(tell, folder, command, fault, at):
    def setting(name):
        return ctypes.c_int.in_dll(ctypes.CDLL(None), name)

    os.chdir(folder)
    setting("fault_at").value, setting("fault").value = at, fault
    try:
        result = Terminal().run(command)
    finally:
        setting("fault").value = 0
    tell([result.code, result.out + result.err, setting("changes").value])


def _serve():
    with tempfile.TemporaryDirectory() as folder:
        warm = Terminal(Path(folder, "warm.campaign"))
        warm(
            "init Warm",
            "pc add Vane",
            "pay world Vane 1",
            "roll d6",
            "balance",
            "session start",
            "session end",
        )
    for line in sys.stdin:
        told = start(_try, *json.loads(line), seed=1).finish(killed=True)
        print(json.dumps(told[0] if told else []), flush=True)


if __name__ == "__main__":
    _serve()
