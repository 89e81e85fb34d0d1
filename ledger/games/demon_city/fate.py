"""H5: the card that rules a PC's fate. It is a note on their sheet; the card stays in the deck."""

from typing import TypedDict

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.world.names import everyone, name_of
from ledger.world.settings import setting
from ledger.world.sheet import Sheet


class Won(TypedDict):
    """A fate card, and where it was won."""

    card: str
    entry: int
    case: str | None
    foe: str | None
    declared: bool


class Fate(Aggregate):
    """Keyed by PC."""

    KIND = "fate"

    def __init__(self) -> None:
        # Oldest first.
        self.held: list[Won] = []
        # The card that they have used since their last Clash, whose reward may take that Clash above 10.
        self.used: str | None = None

    @event("Gained", topic="fate.gained")
    def gain(
        self, card: str, entry: int, case: str | None = None, foe: str | None = None, declared: bool = False
    ) -> None:
        self.held.append(Won(card=card, entry=entry, case=case, foe=foe, declared=declared))

    @event("Lost", topic="fate.lost")
    def lose(self, card: str, how: str) -> None:
        """`how` is used, swapped, revoked or lapsed."""
        del self.held[self.cards.index(card)]
        if how == "used":
            self.used = card

    @event("Clashed", topic="fate.clashed")
    def take_into_clash(self) -> None:
        self.used = None

    @property
    def cards(self) -> list[str]:
        return [each["card"] for each in self.held]


def has_room(view: View, fate: Fate) -> bool:
    """H5: whether a PC can take a card without giving one up."""
    return not fate.held or len(fate.held) < int(setting(view, "fate.limit"))


def lapse_fates(decision: Decision) -> dict[str, str]:
    """H7: the party's fate cards lapse when its next case opens. Returns each PC's, joined by commas."""
    lapsed = {}
    for pc in everyone(decision, "pc"):
        if decision.load(Sheet, pc.key).party == decision.party:
            fate = decision.rely_on(Fate, pc.key)
            if fate.held:
                lapsed[name_of(decision, pc.key)] = ", ".join(fate.cards)
            for card in fate.cards:
                fate.lose(card, "lapsed")
                decision.announce("fate.lapsed", "H7", pc=pc.key, card=card)
    return lapsed
