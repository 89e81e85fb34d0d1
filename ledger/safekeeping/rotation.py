"""The backups that are made by themselves. Only the latest few are kept."""

import os
import re
from contextlib import suppress
from pathlib import Path

from ledger.errors import BadInput
from ledger.journal.entry import Progress
from ledger.safekeeping.copies import back_up
from ledger.store.location import Location

KEPT = 5
# Numbered in the order of their making, since a clock can be wrong and a restore takes entry numbers back.
_NAME = re.compile(r"([0-9]+)-session-[0-9]+\.backup")


def how_many() -> int:
    wanted = os.environ.get("CAMPAIGN_BACKUPS", "").strip() or str(KEPT)
    if not re.fullmatch("[0-9]{1,6}", wanted):
        raise BadInput(f'CAMPAIGN_BACKUPS is "{wanted}", not a number of backups to keep.')
    return int(wanted)


def folder_of(origin: Location) -> Path:
    name = f"{origin.name}.backups"
    return origin.with_name(name) if isinstance(origin, Path) else origin.local_folder("XDG_DATA_HOME") / name


def back_up_session(origin: Location, session: int, progress: Progress) -> Path | None:
    """An old backup goes only once the new one is verified, so damage never pushes the good ones out."""
    if not (kept := how_many()):
        return None
    folder = folder_of(origin)
    folder.mkdir(parents=True, exist_ok=True)
    earlier = sorted(
        (int(match[1]), path) for path in folder.iterdir() if (match := _NAME.fullmatch(path.name))
    )
    target = folder / f"{earlier[-1][0] + 1 if earlier else 1:04}-session-{session}.backup"
    back_up(origin, target, progress)
    for _, path in earlier[: max(len(earlier) + 1 - kept, 0)]:
        with suppress(OSError):
            path.unlink()
    return target
