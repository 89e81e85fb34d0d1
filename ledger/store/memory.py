"""What this computer remembers of the entries that it saved, kept where no sync of the campaign's folder reaches.

It is a file of hashes, each at the place of its entry's number. So commands can write it in any order, with no lock.
A computer that cannot keep it does without.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from ledger.journal.entry import Head
from ledger.store.location import Location
from ledger.store.platforms import PROGRAM
from ledger.store.store import Store

# The most hashes that one save notes. Only the last raises an alarm: the others tell where two sides parted.
REACH = 1000
_SIZE = 32
_UNKNOWN = bytes(_SIZE)
# Python raises the second when it can find no home folder.
_TROUBLE = (OSError, RuntimeError)


class Memory:
    def __init__(self, location: Location, founding: str) -> None:
        """`founding` is the hash of entry 1, since another campaign may have been at the same location."""
        self._file: Path | None = None
        with suppress(*_TROUBLE):
            self._file = _folder_for(location) / founding[:16]

    def last(self) -> Head | None:
        """The last seal that was saved here."""
        return next(iter(self.heads(1)), None)

    def heads(self, most: int | None = None) -> list[Head]:
        """Those that are remembered of the last so many entries, oldest first."""
        if self._file:
            with suppress(OSError), self._file.open("rb", buffering=0) as file:
                count = file.seek(0, os.SEEK_END) // _SIZE
                skipped = max(count - (most or count), 0)
                file.seek(skipped * _SIZE)
                data = file.read((count - skipped) * _SIZE)
                hashes = (data[at : at + _SIZE] for at in range(0, len(data), _SIZE))
                return [Head(n, each.hex()) for n, each in enumerate(hashes, skipped + 1) if each != _UNKNOWN]
        return []

    def time(self) -> str | None:
        """Of the last save."""
        if self._file:
            with suppress(OSError):
                return datetime.fromtimestamp(self._file.stat().st_mtime, UTC).isoformat(timespec="seconds")
        return None

    def note(self, heads: Sequence[Head], *, afresh: bool = False) -> None:
        """Remember consecutive entries, once they are safely saved. `afresh` forgets all others."""
        if not (self._file and heads):
            return
        with suppress(OSError):
            if afresh or not self._file.exists():
                self._file.parent.mkdir(parents=True, exist_ok=True)
                self._file.open("wb" if afresh else "ab").close()
            with self._file.open("r+b", buffering=0) as file:
                file.seek((heads[0].number - 1) * _SIZE)
                file.write(bytes.fromhex("".join(head.hash for head in heads)))


def latest_heads(store: Store) -> list[Head]:
    """As many as one save notes."""
    return store.heads(store.head().number - REACH + 1)


def forget(location: Location) -> None:
    """A new campaign has been put there, so whatever was saved there before says nothing about it."""
    with suppress(*_TROUBLE):
        for file in _folder_for(location).iterdir():
            file.unlink()


def _folder_for(location: Location) -> Path:
    if not isinstance(location, Path):
        return location.server().data_folder(f"{location.name}.seals")
    # Most reads never look here.
    from platformdirs import user_data_path

    name = sha256(os.fsencode(os.path.normcase(location.resolve()))).hexdigest()[:16]
    return user_data_path(PROGRAM, appauthor=False) / "seals" / name
