"""Who has what."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ledger.engine.view import View
from ledger.money.purse import Purse, balance_of
from ledger.world.names import HOLDERS, WORLD, Named, creation_order, kind_of
from projections.documents.answer import Answer
from projections.documents.text import Text, name_text
from projections.model.partway import last_begun, lines_so_far
from projections.model.read_model import ReadModel
from projections.money.purses import purse_lines

BALANCES = """
SELECT substr(subject, 7), value, max(version), (
    SELECT balance FROM postings WHERE holder = substr(subject, 7) AND entry <= ?2 AND {so_far}
    ORDER BY entry DESC, line DESC LIMIT 1
) FROM labels WHERE subject GLOB 'named:*' AND entry <= ?1 GROUP BY subject
"""
ORDER = ("pc", "account", "faction", "npc", WORLD)


class Balances(NamedTuple):
    balances: dict[Text, int]


def _rows(view: View, model: ReadModel) -> list[Any]:
    return model.query(BALANCES.format(so_far=lines_so_far(view)), view.head.number, last_begun(view))


def _restated(view: View, only: Sequence[str]) -> dict[str, Any]:
    """G18: rows for those whom later entries have changed, or would have."""
    if view.timeline.restatement is None:
        return {}
    # Only a read of a day or a game session needs it.
    from projections.past.hindsight import subjects_of

    refs = {each.partition(":")[2] for each in subjects_of(view) if kind_of(each) in (Purse.KIND, Named.KIND)}
    return {
        ref: (ref, view.load(Named, ref).name, None, balance_of(view, ref))
        for ref in refs
        if ref in only or not only
    }


def balances_agree(view: View, model: ReadModel) -> bool:
    """Whether the model's latest balances are the purses' own."""
    rows = _rows(view, model)
    return all(
        (balance or 0) == balance_of(view, ref) for ref, _, _, balance in rows if kind_of(ref) in HOLDERS
    )


def balances(view: View, model: ReadModel, only: Sequence[str] = ()) -> Answer:
    """NPCs with nothing are left out, unless they are asked for."""
    known = {row[0]: row for row in _rows(view, model)} | _restated(view, only)
    rows = [row for row in known.values() if row[1] and kind_of(row[0]) in HOLDERS]
    rows.sort(key=lambda row: (ORDER.index(kind_of(row[0])), creation_order(row[0])))
    found = {
        name_text(name, ref): balance or 0
        for ref, name, _, balance in rows
        if (ref in only if only else balance or kind_of(ref) != "npc")
    }
    return Answer(Balances(found), purse_lines(view, found))
