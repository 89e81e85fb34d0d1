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
from ledger.safekeeping.surviving_entries import surviving_entries
from ledger.store.files import backup_folder, drafted, mode_like, open_store
from ledger.store.location import Location
from ledger.store.store import Store

KEPT = 5
# Numbered in the order of their making, since a clock can be wrong and a restore takes entry numbers back.
_NAME = re.compile(r"([0-9]+)-session-([0-9]+)\.backup")


class Backup(NamedTuple):
    number: int
    session: int
    path: Path
    # Of its last entry. None if it cannot be read.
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
    """The automatic backups in a campaign's folder, oldest first. The campaign itself is not read."""
    found = [
        _described(Backup(int(match[1]), int(match[2]), path))
        for path in backup_folder(origin).glob("*.backup")
        if (match := _NAME.fullmatch(path.name))
    ]
    return sorted(found, key=lambda backup: (backup.number, backup.path))


def back_up_session(origin: Location, session: int, progress: Progress) -> Path | None:
    """An old backup goes only once the new one is checked, so damage never pushes the good ones out."""
    if not (kept := how_many()):
        return None
    folder = backup_folder(origin)
    folder.mkdir(parents=True, exist_ok=True)
    earlier = backups_of(origin)
    target = folder / f"{earlier[-1].number + 1 if earlier else 1:04}-session-{session}.backup"
    with closing(open_store(origin)) as source, drafted(target, mode=mode_like(origin)) as draft:
        own = [each for each in earlier if _adds_nothing(each, source)]
        bases = (each for each in reversed(earlier) if each.head and source.holds(each.head))
        if any(copy_if_checked(base.path, draft) for base in bases):
            catch_up(draft, source, progress, name=str(target))
        else:
            fill_draft(draft, source, progress, name=str(target))
        mark_as_checked(draft)
    for backup in own[: max(len(own) + 1 - kept, 0)]:
        with suppress(OSError):
            backup.path.unlink()
    return target


def _adds_nothing(backup: Backup, campaign: Store) -> bool:
    """Whether the campaign has all its entries. One that is another campaign's, or of a side that was lost, has more."""
    if backup.head:
        return campaign.holds(backup.head)
    with suppress(Unusable, OSError):
        hashes = surviving_entries(backup.path).hashes
        return not hashes or campaign.holds(Head(*max(hashes.items())))
    return False


def _described(backup: Backup) -> Backup:
    with suppress(Unusable, OSError), closing(open_store(backup.path)) as store:
        head = store.head()
        return backup._replace(head=head, time=store.entry(head.number).header.time)
    return backup
