"""What `verify` found."""

from typing import NamedTuple

from ledger.history.invariants import ChanceCounts
from ledger.history.verify import Verification
from ledger.values import Inline
from projections.report import Report
from projections.text import counted, heading, listed


class Proved(NamedTuple):
    seal: str
    sealed_to: int | None
    chance: ChanceCounts
    rebuilt: list[str]
    # Every version of the rules still runs, so there are none. Programs read the key.
    rule_changes: list[int]
    not_performed: int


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
    proved = Proved(found.head.seal, sealed_to, found.chance, found.rebuilt, [], found.not_performed)
    done = "checked and performed again" if deep else "checked"
    title = heading(f"The record holds: {_entries(good)} {done}.")
    return Report(value._replace(proved=proved), [title, *(f"  {note}" for note in _notes(proved))])


def _entries(count: int) -> str:
    return counted(count, "entry", "entries")


def _notes(proved: Proved) -> list[str]:
    chance = proved.chance
    notes = [
        f"Cards and dice: {chance.recomputed:,} recomputed from published seeds, "
        f"{chance.waiting:,} waiting for theirs, {chance.from_table:,} from the table."
    ]
    if proved.sealed_to:
        notes.append(f"It matches the seal, so nothing up to entry {proved.sealed_to} has changed since.")
    if proved.not_performed:
        notes.append(f"Not performed again, for want of a secret: {_entries(proved.not_performed)}.")
    if proved.rebuilt:
        notes.append(f"Rebuilt from the record, with nothing lost: {listed(proved.rebuilt)}.")
    return [*notes, f"Seal: {proved.seal}"]
