"""Noticing that a campaign has lost what this computer saved, or that a copy beside it has gone another way.

Every change pays for this, so the usual answer takes one small file, one query and a look at the folder.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ledger.errors import MALFORMED, Unusable
from ledger.journal.entry import Head
from ledger.store.files import SUFFIX, glance_at
from ledger.store.lineage import given_up_in, identity_of, short
from ledger.store.location import Location
from ledger.store.memory import REACH, Memory
from ledger.store.provenance import made_by
from ledger.store.store import Store

# What a file that is half synced, or is no campaign, may raise.
UNREADABLE = (Unusable, OSError, *MALFORMED)


class Side(NamedTuple):
    """A history with entries that the campaign lacks."""

    head: Head
    # None for what this computer remembers saving.
    file: Path | None = None


class _Copy(NamedTuple):
    identity: str
    head: Head


class Watch:
    """It serves one connection to one campaign."""

    def __init__(self, location: Location, store: Store) -> None:
        self.location = location
        self.store = store
        self._founding = store.head(1).hash
        # Each neighbour as it was last read, and its size and time then.
        self._read: dict[Path, tuple[tuple[int, int, int], _Copy | None]] = {}

    @cached_property
    def memory(self) -> Memory:
        return Memory(self.location, self._founding)

    def partings(self) -> list[Side]:
        """The sides that the GM has yet to choose between. A copy that has only gone further is not one."""
        lacked = self.lacked()
        if not lacked:
            return []
        given_up, head = given_up_in(self.store), self.store.head()
        return [each for each in lacked if not (short(each.head) in given_up or _holds(each.file, head))]

    def lacked(self) -> list[Side]:
        """Every side, even one that is given up."""
        remembered = [Side(last)] if (last := self.memory.last()) else []
        return [each for each in (*remembered, *self.copies()) if not self.store.holds(each.head)]

    def copies(self) -> Iterator[Side]:
        """Of this campaign, in its folder. A fork is not one, and nor is a backup."""
        for path in _neighbours(self.location):
            copy = self._copy_at(path)
            if copy and copy.identity == identity_of(self.store):
                yield Side(copy.head, path)

    def to_remember(self, head: Head) -> tuple[list[Head], bool]:
        """For a save that ends at `head`: what the memory lacks, and whether it must start afresh."""
        last = self.memory.last()
        known = last.number if last and self.store.holds(last) else 0
        first = max(known, head.number - REACH) + 1
        return [head] if first == head.number else self.store.heads(first), bool(last and not known)

    def _copy_at(self, path: Path) -> _Copy | None:
        with suppress(*UNREADABLE):
            stat = path.stat()
            stamp = stat.st_ino, stat.st_size, stat.st_mtime_ns
            if path not in self._read or self._read[path][0] != stamp:
                self._read[path] = stamp, self._copy_in(path)
            return self._read[path][1]
        return None

    def _copy_in(self, path: Path) -> _Copy | None:
        with closing(glance_at(path)) as other:
            is_copy = other.head(1).hash == self._founding and not made_by(other)
            return _Copy(identity_of(other), other.head()) if is_copy else None


def original_among(files: Sequence[Path]) -> Path | None:
    """The only campaign, or the one of which all the others are copies that are named after it."""
    first = min(files, key=lambda each: len(each.name), default=None)
    if len(files) == 1 or first is None:
        return first
    if all(each.stem.startswith(first.stem) for each in files):
        with suppress(*UNREADABLE), closing(glance_at(first)) as store:
            watch, head = Watch(first, store), store.head()
            copies = list(watch.copies())
            # A copy that has only gone further may be the one that is meant, and would not stop a change to this.
            has_further = any(each.head != head and _holds(each.file, head) for each in copies)
            if len(copies) == len(files) - 1 and (not has_further or watch.partings()):
                return first
    return None


def copies_with_more(file: Path) -> list[Path]:
    """Those beside it that hold entries which it lacks, and has not given up."""
    with suppress(*UNREADABLE), closing(glance_at(file)) as store:
        lacked, given_up = Watch(file, store).lacked(), given_up_in(store)
        return [each.file for each in lacked if each.file and short(each.head) not in given_up]
    return []


def _neighbours(location: Location) -> list[Path]:
    """A sync tool names a copy by adding to the name, before the ending."""
    if not isinstance(location, Path) or location.suffix == ".backup":
        return []
    path = location.resolve() if location.is_symlink() else location
    # Any other ending may be shared by many files that are no campaigns.
    start = "" if path.suffix == SUFFIX else path.stem
    with suppress(OSError):
        names = os.listdir(path.parent)  # noqa: PTH208 (a Path for each name is slow in a large folder)
        alike = (name for name in names if name.endswith(path.suffix) and name.startswith(start))
        found = (path.with_name(name) for name in sorted(alike) if name != path.name and name[0] != ".")
        return [each for each in found if each.suffix == path.suffix]
    return []


def _holds(file: Path | None, head: Head) -> bool:
    if file:
        with suppress(*UNREADABLE), closing(glance_at(file)) as other:
            return other.holds(head)
    return False
