"""G18: the payments of amendments, and what undos carry to heirs, each where it belongs in the story."""

from typing import TYPE_CHECKING

from ledger.engine.view import View
from ledger.world.heirs import MONEY
from projections.model.read_model import ReadModel
from projections.past.hindsight import hindsight_of
from projections.past.places import AMEND, reaching_back

if TYPE_CHECKING:
    from projections.past.moves import Move

CARRYING = """WITH RECURSIVE retired(holder, rest) AS (
        SELECT '', refs || ' ' FROM entries WHERE action = 'character.retire'
        UNION SELECT substr(rest, 1, instr(rest, ' ') - 1), substr(rest, instr(rest, ' ') + 1) FROM retired WHERE rest != ''
    )
    SELECT DISTINCT entry FROM postings WHERE holder IN (SELECT holder FROM retired) AND entry >= ?
        AND (carried OR (
            entry > (SELECT min(entry) FROM entries WHERE action = 'character.return')
            AND (SELECT undoes FROM entries WHERE entries.entry = postings.entry)
        ))"""


def placed_payments(
    view: View, model: ReadModel, first: int = 1, last: int | None = None
) -> dict[int, list["Move"]]:
    """By entry, those that stand in place of its live postings.

    It covers the entries from `first` on that reach back as far as `last`.
    """
    hindsight, head = hindsight_of(view), view.head.number
    later = hindsight.counted if hindsight else set()
    known = hindsight.record.view if hindsight else view
    sql = f"SELECT entry FROM entries WHERE action = '{AMEND}' AND entry >= ?"
    amending = {number for (number,) in model.query(sql, first)}
    numbers = [number for (number,) in model.query(CARRYING, first)]
    if amending:
        numbers += amending.intersection(reaching_back(model, first - 1, last or head, known.head.number))
    if not (numbers := sorted(number for number in numbers if number <= head or number in later)):
        return {}
    # Only a campaign with amendments or heirs needs it.
    from projections.past.moves import Record

    record = hindsight.record if hindsight else Record(view, model)
    record.fetch(numbers)
    return {
        number: [
            move
            for move in record.moves(number)
            if move.what == MONEY
            and (number in amending or move.is_inherited)
            and not (hindsight and number in later and not hindsight.cut.has(move.place))
        ]
        for number in numbers
    }
