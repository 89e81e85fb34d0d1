"""H4: the cards that a defeat offers, and who has yet to choose."""

from collections.abc import Iterator
from typing import TypedDict

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.games.demon_city.texts import reward_for
from ledger.world.names import everyone, kind_of, require
from ledger.world.sheet import members

CLAIMED, PASSED, USED, RETIRED = "claimed", "passed", "used", "retired"


class Choice(TypedDict):
    pc: str
    how: str
    entry: int
    # The card that they took, if any.
    card: str | None


class OfferRecord(TypedDict):
    entry: int
    case: str
    foe: str
    cards: list[str]
    pcs: list[str]
    combat: int | None
    choices: list[Choice]


class FateOffer:
    """One of a party's offers. Its number is the entry of its defeat."""

    def __init__(self, book: "FateOffers", record: OfferRecord) -> None:
        self.book = book
        self.number: int = record["entry"]
        self.case: str = record["case"]
        self.foe: str = record["foe"]
        self.combat: int | None = record["combat"]
        self.cards: list[str] = record["cards"]
        # The one who made the decisive move comes first.
        self.pcs: list[str] = record["pcs"]
        self.choices: list[Choice] = record["choices"]

    def choice_of(self, pc: str) -> Choice | None:
        return next((choice for choice in reversed(self.choices) if choice["pc"] == pc), None)

    def taking_of(self, card: str) -> Choice | None:
        return next((choice for choice in self.choices if choice["card"] == card), None)

    @property
    def left(self) -> list[str]:
        return [card for card in self.cards if not self.taking_of(card)]

    @property
    def waiting(self) -> list[str]:
        return [pc for pc in self.pcs if not self.choice_of(pc)]

    @property
    def first(self) -> str | None:
        """Who must choose before anyone else, until they have."""
        return None if self.choice_of(self.pcs[0]) else self.pcs[0]

    @property
    def is_open(self) -> bool:
        return bool(self.left and self.waiting)

    def is_open_to(self, pc: str) -> bool:
        return self.is_open and pc in self.waiting

    def is_turn_of(self, pc: str) -> bool:
        """H4: whoever made the decisive move chooses first, and then the others in any order."""
        return self.first in (None, pc)


class FateOffers(Aggregate):
    """Keyed by party. An offer that is over is kept until the next is made, to explain a refusal."""

    KIND = "fate.offers"

    def __init__(self) -> None:
        self.records: list[OfferRecord] = []

    @event("Offered", topic="fate.offered")
    def make(
        self, entry: int, case: str, foe: str, cards: list[str], pcs: list[str], combat: int | None = None
    ) -> None:
        self.records = [record for record in self.records if FateOffer(self, record).is_open]
        self.records.append(
            OfferRecord(entry=entry, case=case, foe=foe, cards=cards, pcs=pcs, combat=combat, choices=[])
        )

    @event("Chosen", topic="fate.chosen")
    def choose(self, offer: int, pc: str, how: str, entry: int, card: str | None = None) -> None:
        (record,) = (record for record in self.records if record["entry"] == offer)
        record["choices"].append({"pc": pc, "how": how, "entry": entry, "card": card})

    @event("Withdrawn", topic="fate.withdrawn")
    def withdraw(self) -> None:
        self.records = []

    def __iter__(self) -> Iterator[FateOffer]:
        return (FateOffer(self, record) for record in self.records)


def offers_for(view: View, pc: str, party: str) -> list[FateOffer]:
    """Newest first: the party's, and any made to this PC while they were in another."""
    books = (view.load(FateOffers, each.key) for each in everyone(view, "party"))
    keys = [book.key for book in books if book.key == party or any(pc in offer.pcs for offer in book)]
    return sorted(
        (offer for key in keys for offer in view.rely_on(FateOffers, key)), key=lambda each: -each.number
    )


def make_offer(decision: Decision, case: str, foe: str, blow: str, cards: list[str]) -> None:
    pcs = [
        require(decision, pc, "pc").key for pc in dict.fromkeys([blow, *members(decision, decision.party)])
    ]
    decision.rely_on(FateOffers, decision.party).make(decision.number, case, foe, cards, pcs, decision.within)
    decision.announce("fate.offered", "H4", cards=cards, pcs=pcs)
    for card in cards:
        if reward := reward_for(decision, card):
            decision.explain("fate.reward", "H8", card=card, text=reward)


def pass_on_all(decision: Decision, pc: str, how: str, rule: str) -> list[int]:
    """A PC gives up every offer that is open to them. Returns the offers' numbers."""
    passed = [offer for offer in offers_for(decision, pc, decision.party) if offer.is_open_to(pc)]
    for offer in passed:
        offer.book.choose(offer.number, pc, how, decision.number)
        decision.explain("fate.forfeited", rule, pc=pc, offer=offer.number, foe=offer.foe)
    return [offer.number for offer in passed]


def lapse_offers(decision: Decision) -> None:
    book = decision.rely_on(FateOffers, decision.party)
    for offer in book:
        if offer.is_open:
            decision.explain("fate.offer_lapsed", "H4", offer=offer.number, foe=offer.foe, cards=offer.left)
    if book.records:
        book.withdraw()


def on_retire(decision: Decision, ref: str) -> None:
    """G10: nobody is left waiting for a PC who is gone."""
    if kind_of(ref) == "pc" and decision.has_played("fate"):
        pass_on_all(decision, ref, RETIRED, "G10")
