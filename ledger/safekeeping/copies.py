"""Copying a campaign, entry by entry or page for page."""

from contextlib import closing
from pathlib import Path

from ledger.errors import BadInput, Damaged, Remedy, Unusable
from ledger.history.forking import copy_past
from ledger.history.verify import verify
from ledger.journal.entry import Head, Progress
from ledger.store.files import blank_store, drafted, mode_like, new_store, open_store
from ledger.store.location import Location
from ledger.store.provenance import BACKUP, made_by, mark
from ledger.store.sqlite import SQLiteConnection
from ledger.store.store import Store


class NotSound(Damaged):
    def __init__(self, name: str, problem: str | None, entry: int | None) -> None:
        super().__init__(f"{name} does not verify, so no copy was made. {problem}", entry=entry)
        self.hint = Remedy("file.salvage")


def copy(source: Store, target: Location, progress: Progress, last: int | None = None, *, mode: int) -> Head:
    """The same entries, with the same hashes, in a new campaign."""
    with new_store(target, mode=mode) as store:
        return fill_store(store, source, progress, last)


def back_up(origin: Location, target: Path, progress: Progress, *, replace: bool = False) -> Head:
    """A file that is whole even if another command is writing. It is no easier to read than the original."""
    with closing(open_store(origin)) as source:
        if replace and target.exists():
            _check_nothing_is_lost(source, origin, target)
        with drafted(target, replace=replace, mode=mode_like(origin)) as draft:
            head = fill_draft(draft, source, progress, name=str(target))
            with closing(Store(SQLiteConnection(draft, name=str(target)))) as store:
                mark(store, BACKUP)
            return head


def fill_draft(draft: Path, source: Store, progress: Progress, *, name: str) -> Head:
    """Make an empty file a copy of a campaign, and verify all of it."""
    with closing(blank_store(draft, name=name)) as store:
        if isinstance(source.connection, SQLiteConnection):
            assert isinstance(store.connection, SQLiteConnection)
            store.connection.fill_from(source.connection)
            return _verified(store, source, progress)
        return fill_store(store, source, progress)


def fill_store(store: Store, source: Store, progress: Progress, last: int | None = None) -> Head:
    """Copy entries one by one into an empty store, and verify all of them. No lock is kept on the source."""
    try:
        copy_past(source, store, last or last_whole_entry(source), progress)
    except Damaged as error:
        raise NotSound(source.connection.name, error.message, error.entry) from None
    mark(store, made_by(source))
    return _verified(store, source, progress)


def last_whole_entry(source: Store) -> int:
    """Its number. Rows after it are damage, which a copy must not leave behind without a word."""
    with source.connection.transaction(commit=False):
        source.check_tail()
        return source.head().number


def _verified(store: Store, source: Store, progress: Progress) -> Head:
    # This also builds the copy's snapshots.
    verdict = verify(store, progress=progress)
    if not verdict.ok:
        raise NotSound(source.connection.name, verdict.problem, verdict.bad_entry)
    return verdict.head


def _check_nothing_is_lost(source: Store, origin: Location, target: Path) -> None:
    if isinstance(origin, Path) and target.samefile(origin):
        raise BadInput(f"{target} is the campaign itself.", "Choose another name.")
    try:
        with closing(open_store(target)) as old:
            head = old.head()
    except Unusable:
        head = None
    if head is None or not source.holds(head):
        raise BadInput(
            f"{target} is not an earlier backup of this campaign, so it was left as it is.",
            "Choose another name.",
        )
