"""H5: the one card that rules a PC's fate. It is a note on their sheet; the card stays in the deck."""

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.world.names import everyone, name_of
from ledger.world.sheet import Sheet


class Fate(Aggregate):
    """Keyed by PC."""

    KIND = "fate"

    def __init__(self) -> None:
        self.card: str | None = None
        # Where it was won.
        self.entry: int | None = None
        self.case: str | None = None
        self.foe: str | None = None
        self.declared = False

    @event("Gained", topic="fate.gained")
    def gain(
        self, card: str, entry: int, case: str | None = None, foe: str | None = None, declared: bool = False
    ) -> None:
        self.card, self.entry, self.case, self.foe, self.declared = card, entry, case, foe, declared

    @event("Lost", topic="fate.lost")
    def lose(self, card: str, how: str) -> None:
        """`how` is used, swapped, revoked or lapsed."""
        self.card, self.entry, self.case, self.foe, self.declared = None, None, None, None, False


def lapse_fates(decision: Decision) -> dict[str, str]:
    """H7: the party's fate cards lapse when its next case opens."""
    lapsed = {}
    for pc in everyone(decision, "pc"):
        if decision.load(Sheet, pc.key).party == decision.party and (
            card := (fate := decision.rely_on(Fate, pc.key)).card
        ):
            fate.lose(card, "lapsed")
            decision.announce("fate.lapsed", "H7", pc=pc.key, card=card)
            lapsed[name_of(decision, pc.key)] = card
    return lapsed
