"""A backup made from an earlier one, so that only the entries since then need checking.

A checksum in the earlier backup's header shows that it is still, byte for byte, the file that was checked.
"""

import os
import shutil
import zlib
from contextlib import closing
from itertools import islice
from pathlib import Path

from ledger.engine.aggregate import class_of
from ledger.engine.loading import Loader
from ledger.engine.timeline import tracks_openness
from ledger.errors import Damaged
from ledger.history.checking import Check
from ledger.journal.entry import Progress
from ledger.safekeeping.copies import NotSound, last_whole_entry
from ledger.store.rollback import MARK_BITS, MARK_OFFSET
from ledger.store.sqlite import SQLiteConnection
from ledger.store.store import Store

_CHUNK = 2**18
_BATCH = 1000


def mark_as_checked(backup: Path) -> None:
    """The checksum takes the place of the last save's mark, so a later save removes it too."""
    _, checksum = _mark_and_checksum(backup)
    with backup.open("r+b", buffering=0) as file:
        file.seek(MARK_OFFSET)
        file.write(checksum)
        os.fsync(file.fileno())


def copy_if_checked(backup: Path, draft: Path) -> bool:
    """Fill the draft from a backup that is as it was when it was checked. Otherwise leave it empty."""
    shutil.copyfile(backup, draft)
    mark, checksum = _mark_and_checksum(draft)
    if mark != checksum:
        os.truncate(draft, 0)
    return mark == checksum


def catch_up(draft: Path, source: Store, progress: Progress, *, name: str) -> None:
    """Add the campaign's later entries to a copy of its backup, and check them there."""
    with (
        closing(Store(SQLiteConnection(draft, name=name))) as store,
        store.connection.transaction(commit=True),
    ):
        try:
            _add_entries(store, source, progress)
        except Damaged as error:
            raise NotSound(source.connection.name, error.message, error.entry) from None


def _add_entries(store: Store, source: Store, progress: Progress) -> None:
    checked, last = store.head().number, last_whole_entry(source)
    if checked == last:
        return
    check = Check(store, after=checked)
    entries = iter(progress(source.entries(checked + 1, last), last - checked))
    written: set[str] = set()
    while batch := list(islice(entries, _BATCH)):
        store.append(batch)
        for entry in batch:
            check.take(entry)
            written.update(event.originator_id for event in entry.events)
    tracked = Loader(store).load_all({key for key in written if tracks_openness(class_of(key))})
    store.index.mark_open({key: aggregate.open_until() for key, aggregate in tracked.items()})


def _mark_and_checksum(path: Path) -> tuple[bytes, bytes]:
    with path.open("rb") as file:
        checksum, mark = zlib.crc32(file.read(MARK_OFFSET)), file.read(4)
        while chunk := file.read(_CHUNK):
            checksum = zlib.crc32(chunk, checksum)
    return mark, (checksum & MARK_BITS).to_bytes(4)
