"""Telling whether a rollback journal is a file's own.

SQLite pairs the two by name alone. If a save is interrupted and the file is then swapped, as by a sync tool,
SQLite plays the old file's pages into the new one. So each save marks the file with its journal's random number.
The mark is SQLite's schema cookie: that is on the first page, which a commit writes first, and any value will do.
The layouts are at https://www.sqlite.org/fileformat.html.
"""

import sqlite3
import struct
from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ledger.store.platforms import sqlite_uri

MARK_OFFSET = 40
# The cookie is a signed 32-bit number, with room left for SQLite to count on from it.
MARK_BITS = 2**30 - 1
# Another program leaves no mark, but SQLite adds one for each change of schema.
_MOST_SCHEMA_CHANGES = 100
_MAGIC = bytes.fromhex("d9d505f920a163d7")
_HEADER = struct.Struct(">8s5I")


class RollbackJournal(NamedTuple):
    # Until SQLite sets this, it has written nothing to the file, and will not play the journal.
    is_playable: bool
    mark: int
    pages_before: int
    mark_before: int | None


@lru_cache
def journal_of(path: Path) -> Path:
    return Path(f"{path}-journal")


def read_journal(path: Path) -> RollbackJournal | None:
    """The journal beside a file, if there is one."""
    with suppress(OSError, struct.error), journal_of(path).open("rb", buffering=0) as file:
        magic, records, nonce, pages, sector_size, page_size = _HEADER.unpack(file.read(_HEADER.size))
        mark_before = None
        for index in range(records if magic == _MAGIC else 0):
            # A record is a page's number, the page as it was, and a checksum.
            file.seek(sector_size + index * (page_size + 8))
            number, start = file.read(4), file.read(MARK_OFFSET + 4)
            if len(start) < MARK_OFFSET + 4:
                break
            if int.from_bytes(number) == 1:
                mark_before = int.from_bytes(start[MARK_OFFSET:], signed=True)
                break
        return RollbackJournal(magic == _MAGIC, nonce & MARK_BITS, pages, mark_before)
    return None


def set_aside_stale_journal(path: Path) -> None:
    """Rename a journal that is another file's, before SQLite sees it."""
    journal = read_journal(path)
    if journal is None or _belongs(journal, path):
        return
    # A running save may have ended meanwhile, and another begun.
    if read_journal(path) == journal:
        with suppress(FileNotFoundError):
            journal_of(path).replace(f"{journal_of(path)}.{journal.mark:08x}.stale")


def _belongs(journal: RollbackJournal, path: Path) -> bool:
    if journal.mark_before is None:
        return True
    # Through SQLite, since closing a file of our own would release the locks of this process's other connections.
    with closing(sqlite3.connect(sqlite_uri(path, "immutable=1"), uri=True)) as db:
        # This lets it read the header of a file that is half written.
        db.execute("PRAGMA writable_schema = ON")
        (mark,) = db.execute("PRAGMA schema_version").fetchone()
        if mark == journal.mark_before:
            # Files that only earlier releases saved have much the same cookie, but a save never shrinks one.
            (page_size,) = db.execute("PRAGMA page_size").fetchone()
            return bool(path.stat().st_size >= journal.pages_before * page_size)
    return bool(mark == journal.mark or 0 < mark - journal.mark_before <= _MOST_SCHEMA_CHANGES)
