"""A journey, and the one that each party is on."""

from typing import TypedDict

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate
from ledger.engine.view import View
from ledger.errors import Refused, Remedy
from ledger.games.prodigy.crawl.encounters import BOGINKY
from ledger.world.parties import in_party


class Leg(TypedDict):
    """As a journey's state stores it. `warded` are the cards that the bells turned away before this one."""

    entry: int
    day: int
    card: str
    text: str
    hazard: str | None
    house_default: bool
    warded: list[str]
    at_bay: bool


class Journey(Aggregate):
    """Keyed by its number. Each leg keeps a card out of the deck, so there are at most 78."""

    KIND = "crawl"

    def __init__(self) -> None:
        self.status = ""
        self.entry = 0
        self.party = ""
        self.table = ""
        self.destination: str | None = None
        self.purpose = ""
        self.pace = 0
        self.first_day = 0
        self.last_day: int | None = None
        self.ringer: str | None = None
        self.wards: list[str] = []
        self.silver = False
        self.legs: list[Leg] = []

    @event("Began", topic="crawl.began")
    def begin(
        self,
        entry: int,
        party: str,
        day: int,
        table: str,
        destination: str | None = None,
        purpose: str = "",
        pace: int = 0,
    ) -> None:
        self.status, self.entry, self.party, self.first_day = "open", entry, party, day
        self.table, self.destination, self.purpose, self.pace = table, destination, purpose, pace

    @event("Rung", topic="crawl.rung")
    def ring(self, ringer: str | None, wards: list[str], silver: bool) -> None:
        self.ringer, self.wards, self.silver = ringer, wards, silver

    @event("Met", topic="crawl.met")
    def meet(
        self,
        entry: int,
        day: int,
        card: str,
        text: str,
        hazard: str | None,
        house_default: bool,
        warded: list[str],
        at_bay: bool,
    ) -> None:
        self.legs.append(
            Leg(
                entry=entry,
                day=day,
                card=card,
                text=text,
                hazard=hazard,
                house_default=house_default,
                warded=warded,
                at_bay=at_bay,
            )
        )

    @event("Ended", topic="crawl.ended")
    def end(self, status: str, day: int) -> None:
        self.status, self.last_day = status, day

    @property
    def number(self) -> int:
        return int(self.key)

    @property
    def is_open(self) -> bool:
        return self.status == "open"

    @property
    def pile(self) -> str:
        return f"{self.KIND}:{self.party}"

    @property
    def warded(self) -> list[str]:
        """The cards that the bells have turned away once, and cannot again."""
        return [card for leg in self.legs for card in leg["warded"]]

    def wards_off(self, hazard: str | None) -> bool:
        """C2 and C3: the ringer's hazards, and boginky too if the bells are silver."""
        return hazard in self.wards or (self.silver and hazard == BOGINKY)


class LatestJourney(Aggregate):
    """Keyed by party: its latest journey."""

    KIND = "crawl.road"

    def __init__(self) -> None:
        self.journey = 0

    @event("Taken", topic="crawl.taken")
    def take(self, journey: int) -> None:
        self.journey = journey


def latest_journey(view: View, party: str) -> Journey:
    """Blank if the party has made none."""
    return view.rely_on(Journey, str(view.rely_on(LatestJourney, party).journey))


def open_journey(view: View, party: str) -> Journey:
    journey = latest_journey(view, party)
    if not journey.is_open:
        raise Refused("C1", "No journey is in progress.", in_party(view, party, Remedy("crawl.start")))
    return journey
