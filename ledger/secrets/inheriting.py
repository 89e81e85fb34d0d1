"""G10, G16: a secret item goes to the heir too, with no entry of its own to give it away."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from ledger.engine.action import Action
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.items.item import count_held, inherit, transfers_among
from ledger.journal.row import EventRow
from ledger.world.heirs import next_bequest


@dataclass
class Lot:
    # The secret entry that brought it.
    entry: int
    item: str
    count: int
    holder: str
    # The entry since which they have had it.
    since: int


class Estates:
    """What secret entries have brought to holders who retired afterwards. Give it those entries in order."""

    def __init__(self) -> None:
        self._lots: list[Lot] = []

    def note(self, view: View, entry: int, events: Iterable[EventRow]) -> None:
        for item, count, origin, to in transfers_among(events):
            gone = count
            for lot in (lot for lot in self._lots if (lot.item, lot.holder) == (item, origin)):
                taken = min(gone, lot.count)
                lot.count, gone = lot.count - taken, gone - taken
            if next_bequest(view, to, entry):
                self._lots.append(Lot(entry, item, count, to, entry))

    def lots(self) -> list[Lot]:
        return [lot for lot in self._lots if lot.count]


def pass_on(decision: Decision, lot: Lot, before: int) -> None:
    """Hand it from heir to heir, for each retirement that came before that entry."""
    while (bequest := next_bequest(decision, lot.holder, lot.since)) and bequest.entry < before:
        if count := min(lot.count, count_held(decision, lot.holder, lot.item)):
            inherit(decision, lot.item, count, lot.holder, bequest.heir)
        lot.count, lot.holder, lot.since = count, bequest.heir, bequest.entry


def from_its_heir(view: View, planned: Any, entry: int) -> Action:
    """If an item was revealed and inherited while its giving stayed secret, it is the heir who gives it."""
    origin, item = getattr(planned, "origin", None), getattr(planned, "item", None)
    if (
        origin
        and item
        and (bequest := next_bequest(view, origin, entry))
        and not count_held(view, origin, item)
    ):
        planned = from_its_heir(view, replace(planned, origin=bequest.heir), bequest.entry)
    found: Action = planned
    return found
