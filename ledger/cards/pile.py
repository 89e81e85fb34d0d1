"""G5: every card of a deck is in exactly one place.

The stock is a set with no stored order. Every other place is a zone: a list in which a face-up card is
its name, and a face-down card is the digest of its secret.
"""

from collections import Counter
from collections.abc import Callable

from eventsourcing.domain import event

from ledger.cards.card_parser import DECKS, Reader, reader_for
from ledger.engine.aggregate import Aggregate

STOCK = "stock"
# Cards that a peek has pinned, which are drawn before any other.
TOP = "top"
DRAWN, OPENED, MOVED = "pile.drawn", "pile.opened", "pile.moved"
FORMED, SHUFFLED = "pile.formed", "pile.shuffled"


class Pile(Aggregate):
    KIND = "pile"

    def __init__(self) -> None:
        self.kind = ""
        self.cards: list[str] = []
        self.zones: dict[str, list[str]] = {}
        self.face_down: list[str] = []
        # G11: those of them that their holder's player may not see either.
        self.blind: list[str] = []

    @event("Formed", topic=FORMED)
    def form(self, kind: str, cards: list[str] | None = None) -> None:
        """A fresh deck: the whole of its kind, or only these cards."""
        self.kind = kind
        self.cards = list(DECKS[kind] if cards is None else cards)
        self.zones, self.face_down, self.blind = {}, [], []

    @event("Added", topic="pile.added")
    def add(self, cards: list[str]) -> None:
        self.cards += cards

    @event("Dropped", topic="pile.dropped")
    def drop(self, card: str, origin: str) -> None:
        """A face-up card leaves its zone, and the deck."""
        self._take(card, origin)
        self.cards.remove(card)

    @event("Drawn", topic=DRAWN)
    def draw(
        self,
        to: str,
        source: str,
        card: str | None = None,
        secret: str | None = None,
        seed: int | None = None,
        counters: list[int] | None = None,
    ) -> None:
        self.zones.setdefault(to, []).append(card or secret or "")
        if secret:
            self.face_down.append(secret)

    @event("Blinded", topic="pile.blinded")
    def keep_from_holder(self, secrets: list[str]) -> None:
        self.blind += secrets

    @event("Opened", topic=OPENED)
    def turn_up(self, secret: str, salt: str, value: str) -> None:
        self.face_down.remove(secret)
        self.blind = [slot for slot in self.blind if slot != secret]
        self.zones = {
            name: [value if slot == secret else slot for slot in zone] for name, zone in self.zones.items()
        }

    @event("Moved", topic=MOVED)
    def move(self, slot: str, origin: str, to: str) -> None:
        self._take(slot, origin)
        if to != STOCK:
            self.zones.setdefault(to, []).append(slot)

    @event("Shuffled", topic=SHUFFLED)
    def shuffle(self, zones: list[str]) -> None:
        for name in zones:
            del self.zones[name]

    def _take(self, slot: str, origin: str) -> None:
        self.zones[origin].remove(slot)
        if not self.zones[origin]:
            del self.zones[origin]

    @property
    def reader(self) -> Reader:
        return reader_for(self.kind, self.cards)

    @property
    def left(self) -> int:
        """How many cards can still be drawn."""
        return len(self.cards) - sum(len(zone) for name, zone in self.zones.items() if name != TOP)

    def zone(self, name: str) -> list[str]:
        return list(self.zones.get(name, ()))

    def face_up(self, name: str) -> list[str]:
        return [slot for slot in self.zone(name) if slot not in self.face_down]

    def unseen(self) -> Counter[str]:
        """The cards that are in the stock or face down. Everyone may know this."""
        return Counter(self.cards) - Counter(card for name in self.zones for card in self.face_up(name))

    def stock(self, reveal: Callable[[str], str]) -> list[str]:
        """The cards in no zone, in the deck's own order. Secret, while any card is face down."""
        stock = list(self.cards)
        for zone in self.zones.values():
            for slot in zone:
                stock.remove(reveal(slot) if slot in self.face_down else slot)
        return stock
