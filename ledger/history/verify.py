"""Checking a campaign from its first row on. The caches are checked against it, never trusted."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import cast

from eventsourcing.persistence import StoredEvent

from ledger.chance.seeds import Chance
from ledger.engine.aggregate import Aggregate, OnUndo, Reverted, blank, fact_in
from ledger.engine.caches import rebuild_index
from ledger.engine.loading import Loader, snapshot_is_due, snapshot_of
from ledger.engine.timeline import Timeline
from ledger.errors import MALFORMED, Damaged
from ledger.history.invariants import ChanceCheck, check_money, check_secrets
from ledger.history.replay import replay_next
from ledger.journal.encoding import Json
from ledger.journal.entry import NO_HASH, Entry, Head, Progress
from ledger.journal.secret import Secret
from ledger.store.index import fingerprint, touches_of
from ledger.store.store import Store


@dataclass
class Verdict:
    # The last entry that was found good.
    head: Head = field(default_factory=lambda: Head(0, NO_HASH))
    bad_entry: int | None = None
    problem: str | None = None
    chance: Json = field(default_factory=dict)
    rebuilt: list[str] = field(default_factory=list)
    rule_changes: list[int] = field(default_factory=list)
    sealed: list[Head] = field(default_factory=list)
    # Entries of a player's copy that rest on a secret.
    not_performed: int = 0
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
) -> Verdict:
    """`whole` is false for a player's copy, which lacks the unopened secrets."""
    verdict = Verdict()
    with store.connection.transaction(commit=True):
        check = _Check(store, verdict, whole)
        try:
            for entry in progress(store.entries(), store.length()):
                check.take(entry)
            if verdict.head.number == 0:
                raise Damaged("The campaign has no entries.")
        except Damaged as error:
            verdict.bad_entry, verdict.problem = verdict.head.number + 1, error.message
            return verdict
        check.mend_caches()
    verdict.chance = check.chance.counts()
    if check.unopened:
        verdict.bad_entry = min(check.unopened.values())
        verdict.problem = (
            f"Entry {verdict.bad_entry} has a secret that no entry opens, which a player's copy never does."
        )
    for seal in sorted(seals):
        if verdict.ok:
            _check_seal(store, verdict, seal)
    if deep and verdict.ok:
        _perform_again(store, verdict, progress)
    return verdict


def _check_seal(store: Store, verdict: Verdict, seal: Head) -> None:
    if seal.number > verdict.head.number:
        verdict.bad_entry = verdict.head.number + 1
        verdict.problem = (
            f"The seal is of entry {seal.number}, but the record ends at {verdict.head.number}: "
            "its tail has been cut, or it is an older copy."
        )
    elif store.head(seal.number) != seal:
        # A chain that was rewritten whole looks sound, so only the seals before this one vouch for anything.
        verdict.head, verdict.bad_entry = (
            verdict.sealed[-1] if verdict.sealed else Head(0, NO_HASH),
            seal.number,
        )
        verdict.problem = (
            f"Entry {seal.number} does not have the sealed hash: "
            "it or an earlier one has been rewritten, or the seal is another campaign's."
        )
    else:
        verdict.sealed.append(seal)


def _perform_again(store: Store, verdict: Verdict, progress: Progress) -> None:
    timeline = Timeline(store, at=0)
    for entry in progress(store.entries(1, verdict.head.number), verdict.head.number):
        before = timeline.head
        replayed = replay_next(timeline, entry)
        if replayed.skipped:
            verdict.not_performed += 1
        elif replayed.failed:
            verdict.head, verdict.bad_entry = before, entry.number
            verdict.problem = f"Entry {entry.number} does not follow from the rules: {replayed.difference}."
            return
        elif replayed.difference:
            verdict.rule_changes.append(entry.number)


class _Check:
    def __init__(self, store: Store, verdict: Verdict, whole: bool) -> None:
        self.store = store
        self.verdict = verdict
        self.whole = whole
        self.held: dict[str, Aggregate] = {}
        self.chance = ChanceCheck(self._secret, lambda: cast(Chance, self._hold(f"{Chance.KIND}:")))
        self.touches = 0
        # Aggregates that are due a snapshot at the end of this entry, and have none.
        self.lacking: set[str] = set()
        # The secrets of a player's copy that no entry has opened yet, and the entries that hold them.
        self.unopened: dict[str, int] = {}
        self.snapshots_sound = store.snapshots.usable()
        self.unchecked = store.snapshots.versions() if self.snapshots_sound else {}
        if not self.snapshots_sound or store.connection.read_only:
            # A read-only file's snapshots are set aside for temporary ones, which can be written.
            store.snapshots.reset()
            self.unchecked = {}

    def take(self, entry: Entry) -> None:
        if not entry.follows(self.verdict.head.hash):
            raise Damaged(f"Entry {entry.number} does not match its hash.")
        try:
            check_secrets(entry, whole=self.whole)
            self._check_openings(entry)
            check_money(entry)
            for row in entry.events:
                self._apply(row)
            self.chance.end_entry()
            while self.lacking:
                self.store.snapshots.insert_events([snapshot_of(self.held[self.lacking.pop()])])
            self.touches += fingerprint(touches_of(entry))
        except Damaged as error:
            raise Damaged(f"Entry {entry.number} is wrong. {error.message}") from None
        except MALFORMED as error:
            raise Damaged(f"Entry {entry.number} holds an event that makes no sense.") from error
        self.verdict.head = entry.head

    def mend_caches(self) -> None:
        for key, versions in self.unchecked.items():
            for version in versions:
                self._discard(key, version)
        if not self.snapshots_sound:
            self.verdict.rebuilt.append("snapshots")
        index, head = self.store.index, self.verdict.head
        still_open = {key: day for key, each in self.held.items() if (day := each.open_until()) is not None}
        if not (
            index.reaches(head)
            and index.fingerprint(head.number) == self.touches
            and index.open_on(0) == still_open
        ):
            rebuild_index(self.store)
            self.verdict.rebuilt.append("index")

    def _check_openings(self, entry: Entry) -> None:
        if not self.whole:
            self.unopened.update((secret.digest, entry.number) for secret in entry.secrets)
        for digest in entry.header.opens or ():
            # Leaving it out would hide the draws that rest on it from the check.
            if self._secret(digest) is None:
                raise Damaged("It opens a secret whose part is missing.")
            self.unopened.pop(digest, None)

    def _secret(self, digest: str) -> Secret | None:
        # A damaged part is reported at its own entry, which this check has passed or will reach.
        with suppress(Damaged):
            return self.store.secret(digest)
        return None

    def _hold(self, key: str) -> Aggregate:
        if key not in self.held:
            self.held[key] = blank(key)
        return self.held[key]

    def _apply(self, row: StoredEvent) -> None:
        key, version = str(row.originator_id), row.originator_version
        aggregate = self.held.get(key) or self._hold(key)
        if version != aggregate.version + 1:
            raise Damaged(f"An event of {key} is out of sequence.")
        if row.topic in ChanceCheck.TOPICS:
            self.chance.see(row, aggregate)
        if row.topic == Reverted.TOPIC:
            self._revert(aggregate, cast(Reverted, fact_in(row)).to)
        else:
            aggregate.evolve_from(row)
        if version in self.unchecked.get(key, ()):
            self._check_snapshot(aggregate)
        elif snapshot_is_due(row):
            self.lacking.add(key)

    def _revert(self, aggregate: Aggregate, to: int) -> None:
        if aggregate.ON_UNDO is OnUndo.KEEP or not 0 <= to <= aggregate.version:
            raise Damaged(f"{aggregate.id} cannot go back to version {to}.")
        # This loads through snapshots, but only earlier ones, which have all been checked.
        aggregate.restore(Loader(self.store).load(aggregate.id, to).state(), aggregate.version + 1)

    def _check_snapshot(self, aggregate: Aggregate) -> None:
        key, version = aggregate.id, aggregate.version
        self.unchecked[key].remove(version)
        if self.store.snapshots.select_events(key, gt=version - 1, lte=version) == [snapshot_of(aggregate)]:
            self.lacking.discard(key)
        else:
            self._discard(key, version)
            self.lacking.add(key)

    def _discard(self, key: str, version: int) -> None:
        self.store.snapshots.discard(key, version)
        self.snapshots_sound = False
