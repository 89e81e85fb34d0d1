"""The backups that are made by themselves. Only the latest few are kept."""

import os
import re
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from ledger.errors import BadInput, Unusable
from ledger.journal.entry import Head, Progress
from ledger.safekeeping.copies import fill_draft
from ledger.safekeeping.increments import catch_up, copy_if_checked, mark_as_checked
from ledger.store.files import drafted, mode_like, open_store
from ledger.store.location import Location

KEPT = 5
# Numbered in the order of their making, since a clock can be wrong and a restore takes entry numbers back.
_NAME = re.compile(r"([0-9]+)-session-([0-9]+)\.backup")


class Backup(NamedTuple):
    number: int
    session: int
    path: Path
    # Of its first entry, which tells one campaign from another, and of its last. None if it cannot be read.
    founding: Head | None = None
    head: Head | None = None
    # When its last entry was made.
    time: str | None = None


def how_many() -> int:
    """The number of backups to keep."""
    wanted = os.environ.get("CAMPAIGN_BACKUPS", "").strip() or str(KEPT)
    if not re.fullmatch("[0-9]{1,6}", wanted):
        raise BadInput(f'CAMPAIGN_BACKUPS is "{wanted}", not a number of backups to keep.')
    return int(wanted)


def backups_of(origin: Location) -> list[Backup]:
    """The automatic backups in a campaign's folders, oldest first. The campaign itself is not read."""
    found = [
        _described(Backup(int(match[1]), int(match[2]), path))
        for folder in _folders_of(origin)
        for path in folder.glob("*.backup")
        if (match := _NAME.fullmatch(path.name))
    ]
    return sorted(found, key=lambda backup: (backup.number, backup.path))


def back_up_session(origin: Location, session: int, progress: Progress) -> Path | None:
    """An old backup goes only once the new one is checked, so damage never pushes the good ones out."""
    if not (kept := how_many()):
        return None
    folder = _folders_of(origin)[0]
    folder.mkdir(parents=True, exist_ok=True)
    earlier = backups_of(origin)
    target = folder / f"{earlier[-1].number + 1 if earlier else 1:04}-session-{session}.backup"
    with closing(open_store(origin)) as source, drafted(target, mode=mode_like(origin)) as draft:
        founding = source.head(1)
        bases = (
            each for each in reversed(earlier) if each.head and source.head(each.head.number) == each.head
        )
        if any(copy_if_checked(base.path, draft) for base in bases):
            catch_up(draft, source, progress, name=str(target))
        else:
            fill_draft(draft, source, progress, name=str(target))
        mark_as_checked(draft)
    # Another campaign may once have had this name, or shared an earlier release's folder.
    own = [each for each in earlier if each.path.parent == folder and each.founding in (founding, None)]
    for backup in own[: max(len(own) + 1 - kept, 0)]:
        with suppress(OSError):
            backup.path.unlink()
    return target


def _folders_of(origin: Location) -> list[Path]:
    name = f"{origin.name}.backups"
    return [origin.with_name(name)] if isinstance(origin, Path) else origin.server().data_folders(name)


def _described(backup: Backup) -> Backup:
    with suppress(Unusable, OSError), closing(open_store(backup.path)) as store:
        head = store.head()
        return backup._replace(founding=store.head(1), head=head, time=store.entry(head.number).header.time)
    return backup
