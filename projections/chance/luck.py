"""What each player and the GM have rolled and drawn."""

from collections import Counter, defaultdict
from collections.abc import Container
from dataclasses import dataclass, field

from ledger.cards.dealing import stock_of
from ledger.cards.pile import DRAWN, Pile
from ledger.cards.playing import JACK, STANDARD, value_of
from ledger.chance.seeds import PREPARED, ROLLED
from ledger.engine.view import View
from ledger.journal.encoding import Json, decode
from ledger.journal.entry import Entry, Header
from ledger.world.names import fold, kind_of, name_of
from ledger.world.sheet import Sheet

HIGH_CARDS = {card for card in STANDARD if value_of(card) >= JACK}
THE_GM = "The GM"


@dataclass
class Record:
    player: str
    # For each kind of die, how often each face came up.
    dice: defaultdict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    # For each card drawn, the chance that it would be high.
    chances: list[float] = field(default_factory=list)
    high: int = 0


def _pc_named(header: Header) -> str | None:
    return next((ref for key in ("pc", "who") if kind_of(ref := str(header.args.get(key))) == "pc"), None)


class Luck:
    """It uses only face-up cards, and only piles whose face-down cards are among those `opened`."""

    def __init__(self, view: View, opened: Container[str] = ()) -> None:
        self.view = view
        self.opened = opened
        # By folded name. The GM's has none.
        self._records: dict[str | None, Record] = {}
        self._of_pcs: dict[str, Record] = {}

    @property
    def records(self) -> list[Record]:
        """The GM's comes last."""
        return [self._records[key] for key in sorted(self._records, key=lambda key: key is None)]

    def take(self, entry: Entry) -> None:
        self.take_dice(entry)
        actor = _pc_named(entry.header)
        if any(self._drawer(draw, actor) for _, draw in entry.facts(DRAWN)):
            self._take_draws(entry, actor)

    def take_dice(self, entry: Entry) -> None:
        for _, roll in entry.facts(ROLLED):
            # The GM chooses which secret rolls to reveal, so those are no fair sample.
            if roll["source"] != PREPARED:
                self._roller(entry.header).dice[roll["die"]].update(roll["faces"])

    def _roller(self, header: Header) -> Record:
        if header.seat:
            return self._of_player(header.author)
        pc = _pc_named(header)
        return self._record(pc) if pc else self._records.setdefault(None, Record(THE_GM))

    def _of_player(self, name: str) -> Record:
        return self._records.setdefault(fold(name), Record(name))

    def _record(self, pc: str) -> Record:
        if pc not in self._of_pcs:
            player = self.view.load(Sheet, pc).detail("player", "").strip()
            self._of_pcs[pc] = self._of_player(player or name_of(self.view, pc))
        return self._of_pcs[pc]

    def _drawer(self, draw: Json, actor: str | None) -> str | None:
        if "card" not in draw:
            return None
        return draw["to"] if kind_of(draw["to"]) == "pc" else actor if draw["to"] == "hand" else None

    def _take_draws(self, entry: Entry, actor: str | None) -> None:
        before = self.view.as_of(entry.number - 1)
        for row in entry.events:
            kind, _, key = row.originator_id.partition(":")
            if kind != Pile.KIND:
                continue
            pile, fields = before.load(Pile, key), decode(row.state)
            pc = self._drawer(fields, actor) if row.topic == DRAWN else None
            if pc and HIGH_CARDS & set(pile.cards) and all(slot in self.opened for slot in pile.face_down):
                stock = stock_of(before, pile)
                self._record(pc).chances.append(sum(card in HIGH_CARDS for card in stock) / len(stock))
                self._record(pc).high += fields["card"] in HIGH_CARDS
            pile.evolve_from(row, fields)
