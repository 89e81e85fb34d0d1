"""Checking a campaign from its first row on. The caches are checked against it, never trusted."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from ledger.engine.timeline import Timeline
from ledger.errors import Damaged
from ledger.history.checking import Check, Findings
from ledger.history.halves import CHECK, PERFORM, second_half
from ledger.history.invariants import ChanceCounts
from ledger.history.replay import replay_next
from ledger.journal.entry import NO_HASH, Head, Progress
from ledger.store.store import Store


@dataclass
class Verdict:
    # The last entry that was found good.
    head: Head = field(default_factory=lambda: Head(0, NO_HASH))
    bad_entry: int | None = None
    problem: str | None = None
    chance: ChanceCounts = field(default_factory=lambda: ChanceCounts(0, 0, 0))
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
        check = Check(store, whole=whole)
        try:
            _check_all(store, check, progress)
        except Damaged as error:
            return Verdict(check.head, check.head.number + 1, error.message)
        verdict.head, verdict.rebuilt = check.head, check.mend_caches()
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
        _perform_all_again(store, verdict, progress, whole)
    return verdict


def _check_all(store: Store, check: Check, progress: Progress) -> None:
    length, entries = store.length(), store.entries()
    with second_half(store, CHECK, length, wanted=check.whole) as other:
        for entry in progress(islice(entries, other.after), other.after):
            check.take(entry)
        # Reading one more shows that no stray row lies between the halves.
        following = list(islice(entries, 1))
        if (rest := other.findings()) and check.vouch_for(Findings.from_json(rest)):
            return
    for entry in progress(chain(following, entries), length - other.after):
        check.take(entry)
    if check.head.number == 0:
        raise Damaged("The campaign has no entries.")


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


def _perform_all_again(store: Store, verdict: Verdict, progress: Progress, whole: bool) -> None:
    last = verdict.head.number
    with second_half(store, PERFORM, last, wanted=whole) as other:
        perform_again(store, verdict, 0, other.after, progress)
        if verdict.ok and (rest := other.findings()):
            verdict.rule_changes += rest["rule_changes"]
            return
    if verdict.ok and other.after < last:
        perform_again(store, verdict, other.after, last, progress)


def perform_again(store: Store, verdict: Verdict, after: int, last: int, progress: Progress) -> None:
    """Replay the entries after `after`, up to `last` or the first that fails, and note what is found."""
    timeline = Timeline(store, at=after)
    for entry in progress(store.entries(after + 1, last), last - after):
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
