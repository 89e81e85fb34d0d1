"""Verifying the second half of a long campaign in another process, while this one does the first.

It can only save time. Unless the other process finds all in order, this one goes through that half itself.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import NamedTuple

from ledger.errors import Damaged
from ledger.journal.encoding import Json, decode
from ledger.store.store import Store

CHECK, PERFORM = "check", "perform"
# Below this, starting Python costs more than it saves.
FEWEST_ENTRIES = 10_000


class Half(NamedTuple):
    # The last entry that is left to this process.
    after: int
    process: Popen[bytes] | None = None

    def findings(self) -> Json | None:
        if self.process:
            with suppress(Damaged):
                return decode(self.process.communicate()[0])
        return None


def _can_share(store: Store) -> bool:
    """The other process needs the file and its caches as this one sees them."""
    with suppress(Damaged):
        connection = store.connection
        return bool(connection.path and not connection.read_only and store.index.reaches(store.head()))
    return False


@contextmanager
def second_half(store: Store, job: str, length: int, *, wanted: bool) -> Iterator[Half]:
    half = Half(length)
    with ExitStack() as stack:
        if wanted and length >= FEWEST_ENTRIES and (os.cpu_count() or 1) > 1 and _can_share(store):
            after = length // 2
            # -P keeps a folder named ledger, wherever the GM happens to be, from being imported.
            words = [sys.executable, "-P", "-m", "ledger.history.other_half", job, str(store.connection.path)]
            found_in = {"PYTHONPATH": str(Path(__file__).parents[2])}
            with suppress(OSError):
                process = Popen(
                    [*words, str(after), str(length)],
                    stdin=DEVNULL,
                    stdout=PIPE,
                    stderr=DEVNULL,
                    env=os.environ | found_in,
                )
                half = Half(after, stack.enter_context(process))
                stack.callback(process.kill)
        yield half
