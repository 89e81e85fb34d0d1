"""Places, their day rates, and where each party is."""

from eventsourcing.domain import event

from ledger.engine.act import Act
from ledger.engine.action import Action, action
from ledger.engine.aggregate import Aggregate
from ledger.engine.view import View
from ledger.errors import within
from ledger.journal.encoding import Json
from ledger.world.names import christen, name_of, require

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


def place_of(view: View, party: str) -> str | None:
    return view.get(Whereabouts, party).place or view.get(Whereabouts, START).place


def _price(act: Act, place: str, day_rate: int) -> None:
    act.get(Place, place).price(within(day_rate, 1, HIGHEST_DAY_RATE, "A day rate, in the smallest coin,"))
    act.announce("place.priced", place=place, day_rate=day_rate)


@action("place.add")
class AddPlace(Action):
    name: str
    day_rate: int | None = None

    def perform(self, act: Act) -> Json:
        place = christen(act, "place", self.name)
        start = act.get(Whereabouts, START)
        act.announce("place.added" if start.place else "place.added_first", place=place)
        if start.place is None:
            start.enter(place)
        if self.day_rate is not None:
            _price(act, place, self.day_rate)
        return {"name": name_of(act, place), "day_rate": self.day_rate}


@action("place.set")
class PricePlace(Action):
    place: str
    day_rate: int

    def perform(self, act: Act) -> Json:
        named = require(act, self.place, "place")
        _price(act, self.place, self.day_rate)
        return {"name": named.name, "day_rate": self.day_rate}


@action("place.enter")
class EnterPlace(Action):
    place: str

    def perform(self, act: Act) -> Json:
        named = require(act, self.place, "place")
        party = require(act, act.party, "party")
        act.get(Whereabouts, act.party).enter(self.place)
        act.announce("place.entered", party=act.party, place=self.place)
        return {"party": party.name, "place": named.name}
