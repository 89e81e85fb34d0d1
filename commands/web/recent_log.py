"""The latest entries, kept from one change to the next, and which of them could be undone."""

from collections import Counter

from ledger.engine.view import View
from ledger.history.undo import objection_to
from ledger.journal.entry import Entry
from ledger.money.purse import BOTTOMLESS, balance_of, payments_in
from ledger.secrets.overlay import Overlay
from ledger.world.heirs import successor
from ledger.world.names import Named, kind_of
from projections.documents.portions import clipped
from projections.documents.text import as_text
from projections.history.record import SECRET, Line, bears_on_earlier, folded, in_brief, lines

LOG_LENGTH = 30


class _Kept:
    def __init__(self, entry: Entry, line: Line) -> None:
        self.entry = entry
        self.line = line._replace(text=as_text(clipped(in_brief(line).text)))
        self.changed = {event.originator_id for event in entry.events}
        named = (each for each in entry.events if kind_of(each.originator_id) == Named.KIND)
        self.made = [each.originator_id.partition(":")[2] for each in named if each.originator_version == 1]
        self.gains = Counter[str]()
        for payer, payee, amount, _ in payments_in(entry):
            self.gains.update({payer: -amount, payee: amount})
        # Whether no entry stands in the way of undoing it. None until that is asked.
        self.is_free: bool | None = None

    def can_be_undone(self, view: View) -> bool:
        if self.is_free is None:
            self.is_free = objection_to(view, self.entry) is None
        paying_back = (
            each for each in self.gains.items() if each[1] > 0 and kind_of(each[0]) not in BOTTOMLESS
        )
        return self.is_free and all(self._can_pay(view, *each) for each in paying_back)

    def _can_pay(self, view: View, holder: str, amount: int) -> bool:
        return any(
            balance_of(view, each) >= amount for each in {holder, successor(view, holder, self.entry.number)}
        )


class RecentLog:
    """Of one history, for readers of the same secrets."""

    def __init__(self, *, gm: bool) -> None:
        self.gm = gm
        self._kept: list[_Kept] = []

    def catch_up(self, view: View) -> list[Line]:
        """The latest first."""
        numbers = range(view.head.number, max(0, view.head.number - LOG_LENGTH), -1)
        known = self._kept[0].entry.number if self._kept else 0
        new = view.entries(number for number in numbers if number > known)
        if any(map(bears_on_earlier, new)):
            new, self._kept = [*new, *(each.entry for each in self._kept)][:LOG_LENGTH], []
        touched = {key for it in new for key in (*it.header.reads, *(row.originator_id for row in it.events))}
        for each in self._kept:
            if each.is_free and any(kind_of(key) != "purse" for key in each.changed & touched):
                each.is_free = None
        self._kept = [*map(_Kept, new, lines(view, new, gm=self.gm)), *self._kept][:LOG_LENGTH]
        return folded(each.line for each in self._kept)

    def undoable(self, view: View) -> set[int]:
        seen = (each for each in self._kept if self.gm or SECRET not in each.line.marks)
        # Only with Secrets on is an undo refused for the sake of a secret that tells of what the entry made.
        preparations = view.timeline.preparations if isinstance(view.timeline, Overlay) else ()
        secrets = repr([each.steps for each in preparations])
        free = (each for each in seen if not any(repr(ref) in secrets for ref in each.made))
        return {each.entry.number for each in free if each.can_be_undone(view)}
