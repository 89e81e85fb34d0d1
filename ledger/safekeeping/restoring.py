"""Putting a backup in a campaign's place. What was there is kept under another name."""

import os
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ledger.errors import BadInput, Unusable
from ledger.journal.entry import Head, Progress
from ledger.safekeeping.copies import back_up, fill_store
from ledger.safekeeping.remains import Loss, remains_of
from ledger.store.files import mode_like, move, open_store, sync_folder
from ledger.store.location import Location
from ledger.store.platforms import check_file_name, writable
from ledger.store.rollback import journal_of
from ledger.store.store import Store


class Restored(NamedTuple):
    head: Head
    # Where the campaign that was replaced is now. None if it was gone already.
    set_aside: Location | None
    loss: Loss


def restore(campaign: Location, backup: Path, progress: Progress) -> Restored:
    """The backup is copied and verified before the campaign is touched."""
    with closing(open_store(backup)) as source:
        if isinstance(campaign, Path):
            return _restore_file(campaign, backup, source, progress)
        loss, aside = _loss(campaign, source), None
        if campaign.exists():
            # The stem is cut so that the longest name has room for the rest.
            stem = campaign.name.encode()[:40].decode(errors="ignore")
            aside = next(name for n in count(1) if not (name := campaign.named(f"{stem}-aside-{n}")).exists())
        with campaign.server().new_store(aside=aside) as store:
            return Restored(fill_store(store, source, progress), aside, loss)


def loss_from(campaign: Location, backup: Path) -> Loss:
    """What restoring it would lose."""
    with closing(open_store(backup)) as source:
        return _loss(campaign, source)


def _restore_file(campaign: Path, backup: Path, source: Store, progress: Progress) -> Restored:
    check_file_name(campaign)
    if campaign.is_symlink():
        campaign = campaign.resolve()
    if campaign.exists():
        if backup.samefile(campaign):
            raise BadInput(f"{backup} is the campaign itself.", "Name a backup of it.")
        if not writable(campaign):
            raise Unusable(f"{campaign} is read-only, so nothing was changed.", "Make it writable.")
    draft = campaign.with_name(f".{os.urandom(6).hex()}.draft")
    try:
        head = back_up(backup, draft, progress)
        loss = _loss(campaign, source)
        if campaign.exists():
            with suppress(OSError):
                draft.chmod(mode_like(campaign))
        return Restored(head, _swap(campaign, draft), loss)
    finally:
        with suppress(OSError):
            draft.unlink()


def _loss(campaign: Location, backup: Store) -> Loss:
    loss = remains_of(campaign).loss_for(backup)
    if loss is None:
        raise BadInput(
            f"{backup.connection.name} is a backup of another campaign, so {campaign} was left as it is."
        )
    return loss


def _swap(campaign: Path, draft: Path) -> Path | None:
    """The rollback journal goes with the file that it belongs to. If any step fails, all are taken back."""
    names = (campaign.with_name(f"{campaign.name}.aside-{n}") for n in count(1))
    aside = next(name for name in names if not (name.exists() or journal_of(name).exists()))
    steps = [(campaign, aside), (journal_of(campaign), journal_of(aside)), (draft, campaign)]
    done = []
    try:
        for source, target in steps:
            if source.exists():
                move(source, target)
                done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            move(target, source)
        raise
    sync_folder(campaign.parent)
    return aside if aside.exists() else None
