"""G6: an undo takes back the whole of one entry and nothing else, as far as the events alone can show."""

from collections.abc import Iterable, Sequence

from ledger.cards.pile import Pile
from ledger.engine.aggregate import OnUndo, Reverted, class_of
from ledger.errors import Damaged
from ledger.journal.encoding import decode
from ledger.journal.entry import Entry
from ledger.journal.row import EventRow
from ledger.money.purse import payments_in
from ledger.store.store import Store
from ledger.world.names import Named

UNDO, MOVE = "journal.undo", "rules.move"
RETIRED = "named.retired"


class UndoCheck:
    """For the entries after `start`. Of the undos up to there, it believes the index."""

    def __init__(self, store: Store, start: int) -> None:
        self._store, self._start = store, start
        self._undone: set[int] = set()

    def check(self, entry: Entry) -> None:
        """For an entry that reverts something, or says that it is an undo."""
        reverts = [(row, fields["to"]) for row, fields in entry.facts(Reverted.TOPIC)]
        if entry.header.action != UNDO and entry.header.undoes is None:
            _check_failed_move(entry, reverts)
            return
        undone = self._entry_undone_by(entry)
        self._check_reverts(undone, reverts)
        self._check_payments(entry, undone)

    def _entry_undone_by(self, entry: Entry) -> Entry:
        header, number = entry.header, entry.header.undoes or 0
        if header.action != UNDO or header.args["entry"] != number or not 1 < number < entry.number:
            raise Damaged("It does not name an earlier entry that it undoes.")
        undone = self._store.entry(number)
        earlier = self._store.index.touching(f"undoes:{number}", 0, self._start) if self._start else ()
        if undone.header.undoes or number in self._undone or any(earlier):
            raise Damaged(f"It undoes entry {number}, which is an undo or has been undone already.")
        self._undone.add(number)
        return undone

    def _check_reverts(self, undone: Entry, reverts: Sequence[tuple[EventRow, int]]) -> None:
        spans, reverted = _spans(undone.events), {row.originator_id for row, _ in reverts}
        expected = [
            (key, before)
            for key, (before, _) in spans.items()
            if (policy := class_of(key).ON_UNDO) is OnUndo.REVERT
            or (policy is OnUndo.REVERT_IF_FREE and key in reverted)
        ]
        if [(row.originator_id, to) for row, to in reverts] != expected:
            raise Damaged(f"It does not revert exactly what entry {undone.number} changed.")
        for (key, version, _, _), _ in reverts:
            now, then = version - 1, spans[key][1]
            is_changed = now != then and self._live_version(key, now) != self._live_version(key, then)
            if is_changed and class_of(key).ON_UNDO is OnUndo.REVERT:
                raise Damaged(f"It takes back a later change to {key} along with entry {undone.number}.")

    def _live_version(self, key: str, version: int) -> int:
        """The version itself, or the one that it went back to."""
        while version:
            (row,) = self._store.events.select_events(key, gt=version - 1, lte=version)
            if row.topic != Reverted.TOPIC:
                break
            version = decode(row.state)["to"]
        return version

    def _check_payments(self, entry: Entry, undone: Entry) -> None:
        back = [(payee, payer, amount) for payer, payee, amount, _ in reversed(payments_in(undone))]
        made = [payment[:3] for payment in payments_in(entry)]
        if made[: len(back)] != back:
            raise Damaged(f"It does not pay back exactly what entry {undone.number} paid.")
        for *sides, _ in made[len(back) :]:
            # G15: it may carry a retired PC's part on to their heir.
            if not any(self._has_retired(str(side), entry.number) for side in sides):
                raise Damaged("It makes a payment that undoes nothing.")

    def _has_retired(self, ref: str, number: int) -> bool:
        key = f"{Named.KIND}:{ref}"
        rows = self._store.events.select_events(key, lte=self._store.version_after(key, number))
        return any(row.topic == RETIRED for row in rows)


def _spans(events: Iterable[EventRow]) -> dict[str, tuple[int, int]]:
    """The version of each aggregate before these events, and after them."""
    spans: dict[str, tuple[int, int]] = {}
    for key, version, _, _ in events:
        spans[key] = spans[key][0] if key in spans else version - 1, version
    return spans


def _check_failed_move(entry: Entry, reverts: Sequence[tuple[EventRow, int]]) -> None:
    """A rule file's move that fails after a draw puts its piles back. Nothing else reverts outside an undo."""
    spans = _spans(entry.events)
    for (key, version, _, _), to in reverts:
        is_own_change = spans[key] == (to, version) and to < version - 1
        if not (entry.header.action == MOVE and class_of(key) is Pile and is_own_change):
            raise Damaged(f"It reverts {key}, though it is no undo.")
