"""What `verify` found."""

from itertools import groupby
from typing import NamedTuple

from ledger.history.invariants import ChanceCounts
from ledger.history.stand_ins import Excuse
from ledger.history.verify import Verification
from ledger.values import Inline
from projections.documents.report import Report
from projections.documents.text import counted, heading, listed

# How many runs of entries are named for each excuse. The JSON has them all.
MOST_NAMED = 20
EXCUSES = {
    Excuse.SEED: "Cards or dice from a seed that is not published",
    Excuse.NEW_SEED: "A new seed that is not published",
    Excuse.CARD: "A card that is still face down",
    Excuse.WORDS: "A secret that is not revealed",
}


class Excused(NamedTuple):
    entry: int
    why: list[str]


class Proved(NamedTuple):
    seal: str
    sealed_to: int | None
    chance: ChanceCounts
    rebuilt: list[str]
    # Every version of the rules still runs, so there are none. Programs read the key.
    rule_changes: list[int]
    # How many entries are excused.
    not_performed: int
    excused: list[Excused]


class Verified(NamedTuple):
    ok: bool
    # How many were found good.
    entries: int
    deep: bool
    bad_entry: int | None
    line: int | None
    problem: str | None
    proved: Inline[Proved | None]


def verification_report(found: Verification, *, deep: bool) -> Report:
    """The first fault and how far the record is sound, or else what was proved."""
    good = found.head.number
    value = Verified(found.ok, good, deep, found.bad_entry, found.line, found.problem, None)
    if not found.ok:
        where = f"Line {found.line}: " if found.line else ""
        lines = [heading("The record does not hold up."), f"  {where}{found.problem}"]
        if good:
            lines.append(f"  Everything up to entry {good} is sound.")
        return Report(value, lines, ok=False)
    sealed_to = found.sealed[-1].number if found.sealed else None
    excused = [Excused(entry, [each.value for each in why]) for entry, why in found.excused.items()]
    proved = Proved(found.head.seal, sealed_to, found.chance, found.rebuilt, [], len(excused), excused)
    done = "checked and performed again" if deep else "checked"
    title = heading(f"The record holds: {_entries(good)} {done}.")
    return Report(value._replace(proved=proved), [title, *(f"  {note}" for note in _notes(proved))])


def _entries(count: int) -> str:
    return counted(count, "entry", "entries")


def _named(numbers: list[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda it: it[1] - it[0])]
    named = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:MOST_NAMED]]
    if more := sum(map(len, runs[MOST_NAMED:])):
        named.append(f"{more:,} more, which --json lists")
    return f"{'entries' if len(numbers) > 1 else 'entry'} {listed(named)}"


def _notes(proved: Proved) -> list[str]:
    chance = proved.chance
    notes = [
        f"Cards and dice: {chance.recomputed:,} recomputed from published seeds, "
        f"{chance.waiting:,} waiting for theirs, {chance.from_table:,} from the table."
    ]
    if proved.sealed_to:
        notes.append(f"It matches the seal, so nothing up to entry {proved.sealed_to} has changed since.")
    if proved.excused:
        notes.append(
            f"A secret is taken on trust in {_entries(len(proved.excused))}. All the rest is checked."
        )
    for excuse, words in EXCUSES.items():
        if numbers := [each.entry for each in proved.excused if excuse in each.why]:
            notes.append(f"  {words}: {_named(numbers)}.")
    if proved.rebuilt:
        notes.append(f"Rebuilt from the record, with nothing lost: {listed(proved.rebuilt)}.")
    return [*notes, f"Seal: {proved.seal}"]
