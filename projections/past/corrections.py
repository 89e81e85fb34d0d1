"""The entries that were recorded after some moment, and change what is known of it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from ledger.counters.counter import Count
from ledger.counters.recounting import counted_in
from ledger.journal.entry import Entry
from ledger.world.heirs import MONEY, PASS_ON
from ledger.world.names import WORLD, creation_order, kind_of
from projections.past.moves import Amended, Move, Record, SetOff
from projections.past.places import AMEND, Cut

# The aggregates that hold purses, things, counters and what falls due, and the GM's secret ones.
KEPT = ("purse", "item", "item.holding", "counter", "counter.count", "debt", "schedule", "thread", "prep")


def aggregate_of(holder: str, what: str) -> str:
    """The id of the one that says how much a holder has of money, or of an item."""
    return f"purse:{holder}" if what == MONEY else f"item.holding:{holder}/{what}"


class Correction:
    """All that came later to one entry: itself if it was late, its amendments, and undos. It counts whole or not at all."""

    def __init__(self, record: Record, cut: Cut, root: int) -> None:
        self.record, self.cut, self.root = record, cut, root
        self.place = record.rows.place(root)
        self.entries: list[Entry] = []

    @property
    def late(self) -> Entry | None:
        return self.entries[0] if self.entries[0].number == self.root else None

    @property
    def numbers(self) -> list[int]:
        return [entry.number for entry in self.entries]

    @cached_property
    def moves(self) -> list[Move]:
        """Those that belong by then."""
        found = (move for entry in self.entries for move in self.record.moves(entry.number))
        return [move for move in found if self.cut.has(move.place)]

    @cached_property
    def amended(self) -> list[Amended]:
        found = (each for entry in self.entries for each in self.record.amended_steps(entry))
        return [each for each in found if self.cut.has(each.place)]

    @property
    def set_offs(self) -> list[SetOff]:
        amendments = (entry for entry in self.entries if entry.header.action == AMEND)
        return [
            each for entry in amendments for each in self.record.set_offs(entry) if self.cut.has(each.place)
        ]

    @cached_property
    def gains(self) -> dict[tuple[str, str], int]:
        """By holder and by item or MONEY."""
        net = Counter[tuple[str, str]]()
        for move in self.moves:
            net[move.giver, move.what] -= move.amount
            net[move.taker, move.what] += move.amount
        return {key: gain for key, gain in net.items() if gain and (key[1] == MONEY or key[0] != WORLD)}

    @cached_property
    def counts(self) -> set[tuple[str, str]]:
        """Each counter and holder whose value must be worked out again."""
        found = {
            (ref, holder)
            for each in self.amended
            if each.is_count and not each.step.key.startswith("item.")
            for ref, holders in [counted_in(each.step)]
            for holder in holders
        }
        if late := self.late:
            # A rest writes nothing for whoever had lost nothing when it was recorded.
            rested = late.header.reads if late.header.action == "counter.reset" else ()
            ids = (*rested, *(event.originator_id for event in late.events))
            keys = (each.partition(":")[2].partition("/") for each in ids if kind_of(each) == Count.KIND)
            found.update((ref, holder) for ref, _, holder in keys if not self._only_rests(holder))
        return found

    def _only_rests(self, holder: str) -> bool:
        """Whether they came afterwards, and a late rest does not name them."""
        if not (self.late and self.late.header.action == "counter.reset") or holder == WORLD:
            return False
        made = creation_order(holder)[0]
        is_later = bool(made) and not self.cut.has(self.record.rows.place(made))
        return is_later and holder not in self.late.header.args.get("holders", ())

    @cached_property
    def refs(self) -> set[str]:
        """Whatever it needs to have had a name by then."""
        mentioned = self.record.rows[self.root]["refs"].split() if self.late else []
        mentioned = [ref for ref in mentioned if kind_of(ref) == "counter" or not self._only_rests(ref)]
        return {*mentioned, *(ref for key in (*self.gains, *self.counts) for ref in key)} - {MONEY}


def corrections(record: Record, cut: Cut, numbers: Iterable[int]) -> list[Correction]:
    """Of these entries, those that belong by then, in the story's order."""
    found: dict[int, Correction] = {}
    for entry in _belonging(record, cut, sorted(numbers)):
        root = record.root_of(entry.number)
        found.setdefault(root, Correction(record, cut, root)).entries.append(entry)
    return sorted(found.values(), key=lambda each: each.place)


def _belonging(record: Record, cut: Cut, numbers: list[int]) -> Iterator[Entry]:
    record.fetch(numbers)
    for entry in map(record.entry, numbers):
        root = record.entry(record.root_of(entry.number))
        is_by_then = cut.has(record.rows.place(root.number))
        if entry.header.action == AMEND:
            is_by_then = is_by_then or any(cut.has(each.place) for each in record.amended_steps(entry))
        bears = _bears_on_the_books(root, is_late=root.number == entry.number)
        if is_by_then and bears and not _passes_on_what_is_undone(record, entry):
            yield entry


def _passes_on_what_is_undone(record: Record, entry: Entry) -> bool:
    """A late entry and its undo cancel. That undo has also taken back from the heir what this one passed on."""
    if entry.header.action != PASS_ON or record.rows[entry.number]["undone_by"]:
        return False
    source = entry.header.args["entry"]
    return bool(record.view.undone_by(source)) or _passes_on_what_is_undone(record, record.entry(source))


def _bears_on_the_books(entry: Entry, *, is_late: bool) -> bool:
    """A reveal counts only from when it was made, and a wait cannot be moved in time."""
    kinds = {kind_of(event.originator_id) for event in entry.events}
    if is_late and (entry.header.action == "prep.reveal" or "calendar" in kinds):
        return False
    return entry.header.action == "counter.reset" or not kinds.isdisjoint(KEPT)
