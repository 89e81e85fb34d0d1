"""Putting a backup in a campaign's place. What was there is kept under another name."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ledger.errors import BadInput, Remedy, Unusable
from ledger.journal.entry import Head, Progress
from ledger.play.recovery import KEEP, RESTORE
from ledger.safekeeping.carrying_over import carry_over, to_carry_over, withheld_nearby
from ledger.safekeeping.copies import back_up, fill_store
from ledger.safekeeping.giving_up import Lost, other_sides, record_recovery
from ledger.safekeeping.surviving_entries import Loss, surviving_entries
from ledger.store.files import mode_like, move, open_store, remembered, sync_folder
from ledger.store.lineage import given_up_in, short
from ledger.store.location import Location
from ledger.store.memory import Memory, forget, latest_heads
from ledger.store.platforms import check_file_name, writable
from ledger.store.rollback import journal_of
from ledger.store.store import Store
from ledger.store.watch import UNREADABLE


class Cost(NamedTuple):
    loss: Loss
    given_up: list[Lost]
    # The entries whose redactions are given up, and so are made again.
    redacted: list[int]


class Restored(NamedTuple):
    # The entry that records the restore. Only redactions follow it.
    entry: int
    head: Head
    # Where the campaign that was replaced is now. None if it was gone already, or is kept.
    set_aside: Location | None
    cost: Cost


class _Replaced(NamedTuple):
    """What is known of the campaign that a backup replaces."""

    loss: Loss
    own: Lost
    # What it had given up itself.
    earlier: set[str]
    # The words that it or any other copy redacts.
    withheld: set[str]


def restore(campaign: Location, backup: Path, author: str, progress: Progress) -> Restored:
    """The backup is copied and verified, and has new seeds, before the campaign is touched."""
    with closing(open_store(backup)) as source:
        if isinstance(campaign, Path):
            return _restore_file(campaign, backup, source, author, progress)
        replaced, aside = _replaced(campaign, source), None
        if campaign.exists():
            # The stem is cut so that the longest name has room for the rest.
            stem = campaign.name.encode()[:40].decode(errors="ignore")
            aside = next(name for n in count(1) if not (name := campaign.named(f"{stem}-aside-{n}")).exists())
        with remembered(campaign, campaign.server().new_store(aside=aside)) as store:
            fill_store(store, source, progress)
            restored = _recorded(campaign, store, replaced, author)
    if aside:
        forget(aside)
    return restored._replace(set_aside=aside)


def keep(campaign: Location, author: str) -> Restored:
    """Play on from the campaign as it is, and give up every other side."""
    with closing(open_store(campaign)) as store, remembered(campaign, _locked(store)):
        shared, sides = store.head().number, other_sides(campaign, store)
        entry = record_recovery(store, KEEP, sides, author)
        redacted = carry_over(store, withheld_nearby(campaign, store), author)
        return Restored(entry.number, store.head(), None, Cost(Loss(shared, shared, True), sides, redacted))


def foresee(campaign: Location, backup: Path | None) -> Cost:
    """What restoring it would lose and give up. With no backup, what keeping the campaign would."""
    with closing(open_store(backup or campaign)) as chosen:
        replaced = _replaced(campaign, chosen)
        sides = other_sides(campaign, chosen, replaced.own)
        return Cost(replaced.loss, sides, to_carry_over(chosen, replaced.withheld))


@contextmanager
def _locked(store: Store) -> Iterator[Store]:
    with store.connection.transaction(commit=True):
        yield store


def _restore_file(campaign: Path, backup: Path, source: Store, author: str, progress: Progress) -> Restored:
    check_file_name(campaign)
    if campaign.is_symlink():
        campaign = campaign.resolve()
    if campaign.exists():
        if backup.samefile(campaign):
            raise BadInput(
                f"{backup} is the campaign itself.", ["Name a backup of it.", Remedy("file.choose_this")]
            )
        if not writable(campaign):
            raise Unusable(f"{campaign} is read-only, so nothing was changed.", "Make it writable.")
    draft = campaign.with_name(f".{os.urandom(6).hex()}.draft")
    try:
        back_up(backup, draft, progress)
        with closing(open_store(draft)) as store:
            restored = _recorded(campaign, store, _replaced(campaign, source), author)
            founding, heads = store.head(1), latest_heads(store)
        if campaign.exists():
            with suppress(OSError):
                draft.chmod(mode_like(campaign))
        aside = _swap(campaign, draft)
    finally:
        for leftover in (draft, journal_of(draft)):
            with suppress(OSError):
                leftover.unlink()
    Memory(campaign, founding.hash).note(heads, afresh=True)
    if aside:
        forget(aside)
    return restored._replace(set_aside=aside)


def _recorded(campaign: Location, chosen: Store, replaced: _Replaced, author: str) -> Restored:
    sides = other_sides(campaign, chosen, replaced.own)
    entry = record_recovery(chosen, RESTORE, sides, author, replaced.earlier)
    redacted = carry_over(chosen, replaced.withheld, author)
    return Restored(entry.number, chosen.head(), None, Cost(replaced.loss, sides, redacted))


def _replaced(campaign: Location, backup: Store) -> _Replaced:
    surviving = surviving_entries(campaign)
    loss = surviving.loss_for(backup)
    if loss is None:
        raise BadInput(
            f"{backup.connection.name} is a backup of another campaign, so {campaign} was left as it is."
        )
    heads = sorted(Head(*each) for each in surviving.hashes.items() if each[0] > loss.shared)
    earlier: set[str] = set()
    with suppress(*UNREADABLE), closing(open_store(campaign)) as store:
        earlier = given_up_in(store)
    # The GM may be changing their mind, and taking back a side that was given up.
    earlier.difference_update(map(short, backup.heads(loss.shared + 1)))
    withheld = surviving.withheld | withheld_nearby(campaign, backup)
    return _Replaced(loss, Lost(loss.shared, heads, is_replaced=True), earlier, withheld)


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
