"""Going through a long campaign in two processes: a worker takes the later entries, and this one the earlier.

It can only save time. Unless the worker finds all in order, this process goes through its entries too.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import IO, NamedTuple

from ledger.errors import Damaged
from ledger.journal.encoding import Json, decode
from ledger.providers import providing_modules
from ledger.store.store import Store

CHECK, PERFORM = "check", "perform"
# Below this, starting Python costs more than it saves.
FEWEST_ENTRIES = 10_000
# As `python -m`. Imports and entries make many objects and almost no cycles, so the collector is eased first.
_RUN_MODULE = (
    "import gc, runpy, sys; gc.set_threshold(100_000); runpy.run_module(sys.argv.pop(1), None, '__main__')"
)


class Share(NamedTuple):
    """What this process takes, so that both end together."""

    # For the time that the other one takes to start.
    entries: int
    fraction: float


# A check's is less than half, because this process also goes through the whole index.
OWN_SHARE = {CHECK: Share(1500, 0.48), PERFORM: Share(250, 0.5)}


class Worker(NamedTuple):
    # The last entry that is left to this process.
    after: int
    process: Popen[bytes] | None = None

    def findings(self) -> Json | None:
        """Wait for it. None if there is no worker, or if it found any fault."""
        if self.process and self.process.stdout:
            with suppress(Damaged):
                # One line, so as not to wait while its Python shuts down.
                return decode(self.process.stdout.readline())
        return None


def worth_sharing(store: Store, length: int) -> bool:
    """The other process needs the file and its caches as this one sees them."""
    if length >= FEWEST_ENTRIES and (os.cpu_count() or 1) > 1:
        with suppress(Damaged):
            connection = store.connection
            return bool(connection.path and not connection.read_only and store.index.reaches(store.head()))
    return False


@contextmanager
def other_process(
    store: Store, module: str, *arguments: object, output: IO[bytes] | int = PIPE
) -> Iterator[Popen[bytes] | None]:
    """A module run on the store's file, or None if it cannot be started."""
    # -P keeps a folder named ledger, wherever the GM happens to be, from being imported.
    words = [sys.executable, "-P", "-c", _RUN_MODULE, module, *map(str, (store.connection.path, *arguments))]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    process = None
    with ExitStack() as stack:
        with suppress(OSError):
            process = stack.enter_context(
                Popen(words, stdin=DEVNULL, stdout=output, stderr=DEVNULL, env=environment)
            )
            stack.callback(process.kill)
        yield process


@contextmanager
def later_entries(store: Store, job: str, length: int, *, wanted: bool) -> Iterator[Worker]:
    """Start a worker on the later entries. Where that would not pay, all are left to this process."""
    if not (wanted and worth_sharing(store, length)):
        yield Worker(length)
        return
    after = OWN_SHARE[job].entries + int(length * OWN_SHARE[job].fraction)
    with other_process(
        store, "ledger.history.verify_worker", job, after, length, *providing_modules()
    ) as process:
        yield Worker(after, process) if process else Worker(length)
