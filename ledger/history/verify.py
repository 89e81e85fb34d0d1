"""Checking a campaign from its first row on. The caches are checked against it, never trusted."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice

from ledger.engine.timeline import Timeline
from ledger.errors import Damaged
from ledger.history.checking import Check, Findings
from ledger.history.invariants import ChanceCounts
from ledger.history.parallel import CHECK, PERFORM, Worker, later_entries
from ledger.history.replay import replay_next
from ledger.history.stand_ins import Excuse, PlayersTimeline
from ledger.journal.entry import NO_HASH, Head, Progress
from ledger.store.snapshots import FrozenSnapshots
from ledger.store.store import Store

# A shorter campaign is checked under the lock, since that keeps nobody waiting for long.
FEWEST_UNLOCKED = 500


@dataclass
class Verification:
    """What a check of the record found."""

    # The last entry that was found good.
    head: Head = field(default_factory=lambda: Head(0, NO_HASH))
    bad_entry: int | None = None
    problem: str | None = None
    chance: ChanceCounts = field(default_factory=lambda: ChanceCounts(0, 0, 0))
    rebuilt: list[str] = field(default_factory=list)
    sealed: list[Head] = field(default_factory=list)
    # The entries of a player's copy of which some part was taken on trust, and why.
    excused: dict[int, tuple[Excuse, ...]] = field(default_factory=dict)
    # The line at fault in an export.
    line: int | None = None

    @property
    def ok(self) -> bool:
        return self.problem is None


def verify(
    store: Store,
    *,
    deep: bool = False,
    whole: bool = True,
    seals: Sequence[Head] = (),
    progress: Progress = lambda entries, _: entries,
) -> Verification:
    """`whole` is false for a player's copy, which lacks the unopened secrets."""
    verification = Verification()
    check = _check_during_play(store, whole, progress)
    if check is None:
        with store.connection.transaction(commit=True):
            check = Check(store, whole=whole)
            try:
                _check_all(store, check, progress)
            except Damaged as error:
                return Verification(check.head, check.head.number + 1, error.message)
            verification.rebuilt = check.mend_caches()
    verification.head = check.head
    verification.chance = check.chance.counts()
    if fault := check.words.fault(check.unopened):
        verification.bad_entry, verification.problem = fault
    for seal in sorted(seals):
        if verification.ok:
            _check_seal(store, verification, seal)
    if deep and verification.ok:
        _perform_all_again(store, verification, progress, whole)
    return verification


def _check_during_play(store: Store, whole: bool, progress: Progress) -> Check | None:
    """Check a long campaign with no lock. None if anything is wrong, which is then looked into under the lock."""
    if store.length() < FEWEST_UNLOCKED:
        return None
    unchanging = Store(store.connection)
    unchanging.snapshots = FrozenSnapshots(store.connection)
    with suppress(Damaged):
        with store.connection.transaction(commit=False):
            store.check_tail()
            head, still_open = store.indexed_head(), store.index.open_on(0)
            if head is None:
                return None
            check = Check(unchanging, whole=whole)
        _check_all(unchanging, check, progress, head.number)
        check.snapshots.finish()
        if check.head == head and check.index_is_right(still_open):
            return check
    return None


def _check_all(store: Store, check: Check, progress: Progress, last: int | None = None) -> None:
    """Up to entry `last`, or else to the store's last row."""
    length, entries = last or store.length(), store.entries(1, last)
    with later_entries(store, CHECK, length, wanted=check.whole) as worker:
        for entry in progress(islice(entries, worker.after), worker.after):
            check.take(entry)
        # Reading one more shows that no stray row lies before the worker's first entry.
        following = list(islice(entries, 1))
        if worker.process and _take_over(worker, check, length):
            # The worker stopped at the last entry, so it has not seen any stray row after that.
            list(store.entries(length, last))
            return
    for entry in progress(chain(following, entries), length - worker.after):
        check.take(entry)
    if check.head.number == 0:
        raise Damaged("The campaign has no entries.")


def _take_over(worker: Worker, check: Check, last: int) -> bool:
    # Before waiting, since the worker's share allows for this.
    indexed = check.store.index.fingerprint(last)
    rest = worker.findings()
    return rest is not None and check.vouch_for(Findings.from_json(rest), indexed)


def _check_seal(store: Store, verification: Verification, seal: Head) -> None:
    if seal.number > verification.head.number:
        verification.bad_entry = verification.head.number + 1
        verification.problem = (
            f"The seal is of entry {seal.number}, but the record ends at {verification.head.number}: "
            "its tail has been cut, or it is an older copy."
        )
    elif store.head(seal.number) != seal:
        # A chain that was rewritten whole looks sound, so only the seals before this one vouch for anything.
        verification.head, verification.bad_entry = (
            verification.sealed[-1] if verification.sealed else Head(0, NO_HASH),
            seal.number,
        )
        verification.problem = (
            f"Entry {seal.number} does not have the sealed hash: "
            "it or an earlier one has been rewritten, or the seal is another campaign's."
        )
    else:
        verification.sealed.append(seal)


def _perform_all_again(store: Store, verification: Verification, progress: Progress, whole: bool) -> None:
    last = verification.head.number
    with later_entries(store, PERFORM, last, wanted=whole) as worker:
        perform_again(store, verification, 0, worker.after, progress, whole=whole)
        if verification.ok and worker.findings():
            return
    if verification.ok and worker.after < last:
        perform_again(store, verification, worker.after, last, progress)


def perform_again(
    store: Store, verification: Verification, after: int, last: int, progress: Progress, *, whole: bool = True
) -> None:
    """Replay the entries after `after`, up to `last` or the first that fails, and note what is found."""
    timeline = (Timeline if whole else PlayersTimeline)(store, at=after)
    for entry in progress(store.entries(after + 1, last), last - after):
        before = timeline.head
        replayed = replay_next(timeline, entry)
        if replayed.excuses:
            verification.excused[entry.number] = replayed.excuses
        elif replayed.difference:
            verification.head, verification.bad_entry = before, entry.number
            verification.problem = (
                f"Entry {entry.number} does not follow from the rules: {replayed.difference}."
            )
            return
