"""G10, G16: a secret item goes to the heir too, and back if it is reclaimed, with no entry of its own to give it away."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from ledger.engine.action import Action
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.items.item import count_held, give_back, inherit, transfers_among
from ledger.journal.row import EventRow
from ledger.world.heirs import Homecoming, next_bequest, next_homecoming


@dataclass
class Lot:
    # The secret entry that brought it.
    entry: int
    item: str
    count: int
    holder: str
    # The entry since which they have had it.
    since: int
    # The retired characters through whom it has come, the earliest first.
    left_by: list[str] = field(default_factory=list)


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
    """Hand it on or back, for each retirement and return that came before that entry."""
    move: Callable[[Decision, str, int, str, str], None]
    while True:
        returns = [next_homecoming(decision, who, lot.since) for who in lot.left_by]
        turns = [each for each in (next_bequest(decision, lot.holder, lot.since), *returns) if each]
        turn = min(turns, key=lambda each: each.entry, default=None)
        if turn is None or turn.entry >= before:
            return
        lot.count, lot.since = min(lot.count, count_held(decision, lot.holder, lot.item)), turn.entry
        if not isinstance(turn, Homecoming):
            move, to, lot.left_by = inherit, turn.heir, [*lot.left_by, lot.holder]
        elif turn.reclaims:
            move, to, lot.left_by = give_back, turn.who, lot.left_by[: lot.left_by.index(turn.who)]
        else:
            # Whoever left it to them can now reclaim only what they have.
            lot.left_by = lot.left_by[lot.left_by.index(turn.who) + 1 :]
            continue
        if lot.count:
            move(decision, lot.item, lot.count, lot.holder, to)
        lot.holder = to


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
