"""Places, their day rates, and where each party is."""

from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.action import Action, action
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import within
from ledger.world.names import add_named, name_of, require

# Low enough that the largest debt, 16,384 day rates, is still an amount that can be paid.
HIGHEST_DAY_RATE = 10**10
# The key of the whereabouts of any party that has not yet moved.
START = "start"


class Place(Aggregate):
    KIND = "place"

    def __init__(self) -> None:
        self.day_rate: int | None = None

    @event("Priced", topic="place.priced")
    def price(self, day_rate: int) -> None:
        self.day_rate = day_rate


class Whereabouts(Aggregate):
    KIND = "party.whereabouts"

    def __init__(self) -> None:
        self.place: str | None = None

    @event("Entered", topic="party.entered")
    def enter(self, place: str) -> None:
        self.place = place


class PlacePriced(NamedTuple):
    name: str
    day_rate: int | None


class PlaceEntered(NamedTuple):
    party: str
    place: str


def place_of(view: View, party: str) -> str | None:
    return view.rely_on(Whereabouts, party).place or view.rely_on(Whereabouts, START).place


def _price(decision: Decision, place: str, day_rate: int) -> None:
    decision.rely_on(Place, place).price(
        within(day_rate, 1, HIGHEST_DAY_RATE, "A day rate, in the smallest coin,")
    )
    decision.announce("place.priced", place=place, day_rate=day_rate)


@action("place.add")
class AddPlace(Action):
    name: str
    day_rate: int | None = None

    def perform(self, decision: Decision) -> PlacePriced:
        place = add_named(decision, "place", self.name)
        start = decision.rely_on(Whereabouts, START)
        is_first = start.place is None and not decision.call.in_secret
        decision.announce("place.added_first" if is_first else "place.added", place=place)
        if is_first:
            start.enter(place)
        if self.day_rate is not None:
            _price(decision, place, self.day_rate)
        return PlacePriced(name_of(decision, place), self.day_rate)


@action("place.set")
class PricePlace(Action):
    place: str
    day_rate: int

    def perform(self, decision: Decision) -> PlacePriced:
        named = require(decision, self.place, "place")
        _price(decision, self.place, self.day_rate)
        return PlacePriced(named.name, self.day_rate)


@action("place.enter")
class EnterPlace(Action):
    place: str

    def perform(self, decision: Decision) -> PlaceEntered:
        named = require(decision, self.place, "place")
        party = require(decision, decision.party, "party")
        decision.rely_on(Whereabouts, decision.party).enter(self.place)
        decision.announce("place.entered", party=decision.party, place=self.place)
        return PlaceEntered(party.name, named.name)
