"""Who has what."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.engine.view import View
from ledger.money.purse import balance_of
from ledger.world.names import HOLDERS, WORLD, creation_order, kind_of
from projections.model.read_model import ReadModel
from projections.purses import purse_lines
from projections.report import Report

BALANCES = """
SELECT substr(subject, 7), value, max(version), (
    SELECT balance FROM postings WHERE holder = substr(subject, 7) AND entry <= ?1
    ORDER BY entry DESC, line DESC LIMIT 1
) FROM labels WHERE subject GLOB 'named:*' AND entry <= ?1 GROUP BY subject
"""
ORDER = ("pc", "account", "faction", "npc", WORLD)


class Balances(NamedTuple):
    balances: dict[str, int]


def balances_agree(view: View, model: ReadModel) -> bool:
    """Whether the model's latest balances are the purses' own."""
    rows = model.query(BALANCES, view.head.number)
    return all(
        (balance or 0) == balance_of(view, ref) for ref, _, _, balance in rows if kind_of(ref) in HOLDERS
    )


def balances(view: View, model: ReadModel, only: Sequence[str] = ()) -> Report:
    """NPCs with nothing are left out, unless they are asked for."""
    rows = [row for row in model.query(BALANCES, view.head.number) if row[1] and kind_of(row[0]) in HOLDERS]
    rows.sort(key=lambda row: (ORDER.index(kind_of(row[0])), creation_order(row[0])))
    found = {
        name: balance or 0
        for ref, name, _, balance in rows
        if (ref in only if only else balance or kind_of(ref) != "npc")
    }
    return Report(Balances(found), purse_lines(view, found))
