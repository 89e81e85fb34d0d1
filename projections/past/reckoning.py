"""Working out what some corrections make of a moment."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ledger.engine.view import View
from ledger.journal.row import EventRow
from ledger.world.names import Named, creation_order, kind_of
from projections.past.corrections import KEPT, Correction, aggregate_of, corrections
from projections.past.levels import Levels
from projections.past.moves import Record
from projections.past.places import Cut
from projections.past.recount import Recounts
from projections.past.restating import Restating


class Reckoned(NamedTuple):
    """`Hindsight` explains these."""

    states: Sequence[EventRow]
    counted: set[int]
    causes: Mapping[str, set[int]]
    left_out: Mapping[int, set[str]]
    unseen: set[int]


def reckon(then: View, record: Record, cut: Cut, numbers: Iterable[int]) -> Reckoned:
    found = corrections(record, cut, numbers)
    then.load_each(Named, {ref for each in found for ref in each.refs})
    unseen = {each for each in found if any(_was_secret(then, record, cut, ref) for ref in each.refs)}
    seen = [each for each in found if each not in unseen]
    levels = Levels(then, seen, Recounts(then, record, seen))
    left_out = set(levels.choose(seen))
    counted = [each for each in seen if each not in left_out]
    restating = Restating(then, record)
    restating.take(counted, levels)
    states = restating.states()
    changed = (row.originator_id for row in states)
    return Reckoned(
        states,
        {number for each in counted for number in each.numbers},
        {key: restating.causes[key] for key in changed if kind_of(key) in KEPT},
        {number: _would_change(each) for each in left_out for number in each.numbers},
        {number for each in unseen for number in each.numbers},
    )


def _was_secret(then: View, record: Record, cut: Cut, ref: str) -> bool:
    """G16: a secret thing has the number of its secret entry, and no name until that is revealed."""
    if then.load(Named, ref).name:
        return False
    made = creation_order(ref)[0]
    return bool(made) and record.rows[made]["action"] == "prep.keep" and cut.has(record.rows.place(made))


def _would_change(correction: Correction) -> set[str]:
    gains = (aggregate_of(*key) for key in correction.gains)
    return {*gains, *(f"counter.count:{ref}/{holder}" for ref, holder in correction.counts)}
