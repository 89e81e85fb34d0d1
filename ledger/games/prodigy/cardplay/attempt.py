"""The state of one hand of cards. A party has one at a time, of whichever skill."""

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate
from ledger.games.prodigy.cardplay.rules import PlayedCard
from ledger.journal.encoding import Json

# The zones of an attempt's pile.
RESISTANCE, HAND, SPENT = "resistance", "hand", "spent"
# The skill of persuasion. Any other makes the attempt a contest.
ORATOR = "orator"


class Attempt(Aggregate):
    """Keyed by party. Cards are referred to by their place in the hand, since two may be Jokers."""

    KIND = "cardplay"

    def __init__(self) -> None:
        self.status = ""
        self.entry = 0
        self.skill = ""
        self.pc = ""
        self.companions: list[str] = []
        self.fighters: list[str] = []
        self.opposing = 0
        self.hand: list[str] = []
        self.played: list[int] = []
        self.discarded: list[int] = []
        self.suits: dict[str, str] = {}
        self.raises: dict[str, int] = {}
        self.unlocked: list[int] = []
        self.spent: list[str] = []

    @event("Began", topic="cardplay.began")
    def begin(
        self, entry: int, skill: str, pc: str, companions: list[str], fighters: list[str], opposing: int
    ) -> None:
        Attempt.__init__(self)
        self.status, self.entry, self.skill, self.pc = "open", entry, skill, pc
        self.companions, self.fighters, self.opposing = companions, fighters, opposing

    @event("Dealt", topic="cardplay.dealt")
    def hold(self, hand: list[str]) -> None:
        self.hand = hand

    @event("Played", topic="cardplay.played")
    def play(self, places: list[int]) -> None:
        self.played = places

    @event("Discarded", topic="cardplay.discarded")
    def discard(self, place: int) -> None:
        self.discarded.append(place)

    @event("Changed", topic="cardplay.changed")
    def change(self, place: int, suit: str) -> None:
        self.suits[str(place)] = suit

    @event("Unlocked", topic="cardplay.unlocked")
    def unlock(self, place: int) -> None:
        self.unlocked.append(place)

    @event("Raised", topic="cardplay.raised")
    def raise_by(self, place: int, by: int, spent: list[str]) -> None:
        self.raises[str(place)] = self.raises.get(str(place), 0) + by
        self.spent += spent

    @event("Ended", topic="cardplay.ended")
    def end(self, status: str) -> None:
        self.status = status

    @property
    def is_open(self) -> bool:
        return self.status == "open"

    @property
    def part(self) -> str:
        """The part of the game that it belongs to."""
        return "persuasion" if self.skill == ORATOR else "contest"

    @property
    def pile(self) -> str:
        return f"{self.KIND}:{self.key}"

    @property
    def arguments(self) -> list[PlayedCard]:
        """The played cards that have not been discarded, in the order played."""
        return [self.argument(place) for place in self.played if place not in self.discarded]

    @property
    def spares(self) -> list[int]:
        """The places of the cards that are neither played nor discarded."""
        return [place for place in range(len(self.hand)) if place not in (*self.played, *self.discarded)]

    def argument(self, place: int) -> PlayedCard:
        """The card at this place in the hand, with its changes and raises."""
        dealt = PlayedCard.of(self.hand[place], place)
        return dealt._replace(
            suit=self.suits.get(str(place), dealt.suit),
            raised=self.raises.get(str(place), 0),
            unlocked=place in self.unlocked,
        )


def described(argument: PlayedCard) -> Json:
    """A played card as a step stores it."""
    return {"card": argument.card, "suit": argument.suit, "value": argument.value}
