"""A long catch-up, with its later entries put into words by a second process. This module is that process too.

It can only save time. Unless the other process ends well, this one goes through those entries itself.
"""

import sqlite3
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile

from ledger.history.parallel import other_process
from ledger.journal.encoding import Json, decode, encode
from ledger.journal.entry import Progress
from ledger.store.sqlite import SQLiteConnection
from ledger.store.store import Store
from ledger.world.wording import Wordings
from projections.model.labels import COINAGE, NAMED, Labels
from projections.model.projector import Projector
from projections.model.wording import Worded, worded

# This process also inserts every row, so it takes less than half.
OWN_SHARE = 0.44
ENTRIES_A_LINE = 1000


def project_shared(store: Store, projector: Projector, first: int, last: int, progress: Progress) -> int:
    """Returns the last entry that was projected."""
    after = first + int((last - first) * OWN_SHARE)
    try:
        file = TemporaryFile()  # noqa: SIM115
    except OSError:
        return first - 1
    with file, other_process(store, __name__, after, last, output=file) as other:
        for entry in progress(store.entries(first, after), after - first + 1):
            projector.take(entry)
        if other is None or other.wait() != 0:
            return after
        file.seek(0)
        for part in map(decode, file):
            for fields in part["entries"]:
                projector.record(Worded._make(fields))
            projector.labels.keep(part["labels"])
    return last


def _later_entries(store: Store, after: int, last: int) -> Iterator[Json]:
    db = sqlite3.connect(":memory:")
    # As in `schema`, which is too slow to import here.
    db.execute("CREATE TABLE labels (subject, version, entry, value, PRIMARY KEY (subject, version))")
    labels = Labels(db, wordings=Wordings.in_store(store))
    for prefix in (NAMED, COINAGE):
        labels.follow(after, store.events_under(prefix, after))
    entries = (worded(entry, labels) for entry in store.entries(after + 1, last))
    while some := list(islice(entries, ENTRIES_A_LINE)):
        yield {"entries": some, "labels": []}
    yield {"entries": [], "labels": db.execute("SELECT * FROM labels WHERE entry > ?", [after]).fetchall()}


if __name__ == "__main__":
    path, after, last = sys.argv[1:]
    connection = SQLiteConnection(Path(path), name=path, read_only=True)
    for part in _later_entries(Store(connection), int(after), int(last)):
        sys.stdout.buffer.write(encode(part) + b"\n")
