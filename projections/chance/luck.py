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
from ledger.play.earlier import is_by_then
from ledger.play.versions import entry_that_made, versions_of
from ledger.world.calendar import Moment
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


def _players_of(view: View, pc: str) -> list[tuple[int, str]]:
    """Each with the entry from which the PC was theirs."""
    found: list[tuple[int, str]] = []
    for sheet in versions_of(view, Sheet, pc):
        if (player := sheet.detail("player", "").strip()) != (found[-1][1] if found else ""):
            found.append((entry_that_made(view, Sheet, pc, sheet.version) if found else 0, player))
    return found


class Luck:
    """It uses only face-up cards, and only piles whose face-down cards are among those `opened`."""

    def __init__(self, view: View, opened: Container[str] = ()) -> None:
        self.view = view
        self.opened = opened
        # By folded name. The GM's has none.
        self._records: dict[str | None, Record] = {}
        self._players: dict[str, list[tuple[int, str]]] = {}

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
                self._roller(entry).dice[roll["die"]].update(roll["faces"])

    def _roller(self, entry: Entry) -> Record:
        if entry.header.seat:
            return self._of_player(entry.header.author)
        pc = _pc_named(entry.header)
        return self._record(pc, entry) if pc else self._records.setdefault(None, Record(THE_GM))

    def _of_player(self, name: str) -> Record:
        return self._records.setdefault(fold(name), Record(name))

    def _record(self, pc: str, entry: Entry) -> Record:
        """That of whoever played the PC then. What came before their first player was named is that player's."""
        if pc not in self._players:
            self._players[pc] = _players_of(self.view, pc)
        players = self._players[pc]
        late = entry.header.happened and Moment.read(entry.header.happened)

        def had_begun(since: int) -> bool:
            is_by_now = since <= entry.number
            return is_by_now and (not (late and since) or is_by_then(self.view, self.view.entry(since), late))

        player = next((name for since, name in reversed(players) if had_begun(since)), "")
        return self._of_player(player or name_of(self.view, pc))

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
                record = self._record(pc, entry)
                record.chances.append(sum(card in HIGH_CARDS for card in stock) / len(stock))
                record.high += fields["card"] in HIGH_CARDS
            pile.evolve_from(row, fields)
