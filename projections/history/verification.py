"""What `verify` found."""

from itertools import groupby
from typing import NamedTuple

from ledger.history.invariants import ChanceCounts
from ledger.history.stand_ins import Excuse
from ledger.history.verify import Verification
from ledger.values import Inline
from projections.documents.answer import Answer
from projections.documents.blocks import Block, titled, under
from projections.documents.templates import say
from projections.documents.text import Words, counted, listed

# How many runs of entries are named for each excuse. The JSON has them all.
MOST_NAMED = 20
EXCUSES = {
    Excuse.SEED: "Cards or dice from a seed that is not published",
    Excuse.NEW_SEED: "A new seed that is not published",
    Excuse.CARD: "A card that is still face down",
    Excuse.WORDS: "A secret, or a part of one, that is not revealed",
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


def verification_report(found: Verification, *, deep: bool) -> Answer:
    """The first fault and how far the record is sound, or else what was proved."""
    good = found.head.number
    value = Verified(found.ok, good, deep, found.bad_entry, found.line, found.problem, None)
    if not found.ok:
        where = f"Line {found.line}: " if found.line else ""
        sound = f"Everything up to entry {good} is sound." if good else None
        told = titled("verdict", "The record does not hold up.", f"{where}{found.problem}", sound)
        return Answer(value, told, ok=False)
    sealed_to = found.sealed[-1].number if found.sealed else None
    excused = [Excused(entry, [each.value for each in why]) for entry, why in found.excused.items()]
    proved = Proved(found.head.seal, sealed_to, found.chance, found.rebuilt, [], len(excused), excused)
    done = "checked and performed again" if deep else "checked"
    title = f"The record holds: {_entries(good)} {done}."
    return Answer(value._replace(proved=proved), titled("verdict", title, *_notes(proved)))


def _entries(count: int) -> str:
    return counted(count, "entry", "entries")


def _named(numbers: list[int]) -> Words:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda it: it[1] - it[0])]
    named: list[Words] = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:MOST_NAMED]]
    if more := sum(map(len, runs[MOST_NAMED:])):
        named.append(say("{:,} more, which --json lists", more))
    return say("{} {}", "entries" if len(numbers) > 1 else "entry", listed(named))


def _notes(proved: Proved) -> list[Block]:
    chance = proved.chance
    notes: list[Block] = [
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
            notes.append(under(say("{}: {}.", words, _named(numbers))))
    if proved.rebuilt:
        notes.append(f"Rebuilt from the record, with nothing lost: {listed(proved.rebuilt)}.")
    return [*notes, f"Seal: {proved.seal}"]
