"""What lasts from job to job: the restaurant's tier, and how each PC has fared."""

from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.action import Action, action
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.errors import within
from ledger.games.exploration.rules import YIELD_DICE


class Restaurant(Aggregate):
    """Keyed by party."""

    KIND = "explore.restaurant"

    def __init__(self) -> None:
        self.tier = 1

    @event("Rated", topic="explore.rated")
    def rate(self, tier: int) -> None:
        self.tier = tier

    @property
    def die(self) -> str:
        return YIELD_DICE[self.tier]


class Forager(Aggregate):
    """Keyed by PC."""

    KIND = "explore.forager"

    def __init__(self) -> None:
        self.cards = 0
        self.successes = 0
        self.portions = 0

    @event("Faced", topic="explore.faced")
    def face(self, success: bool, portions: int = 0) -> None:
        self.cards += 1
        self.successes += success
        self.portions += portions


def restaurant_at(decision: Decision, tier: int | None) -> Restaurant:
    """The party's restaurant, moved to this tier if one is given."""
    restaurant = decision.rely_on(Restaurant, decision.party)
    if tier is not None and tier != restaurant.tier:
        restaurant.rate(within(tier, 1, len(YIELD_DICE), "The restaurant's tier"))
    return restaurant


class Rated(NamedTuple):
    tier: int
    die: str


@action("explore.tier")
class SetTier(Action):
    tier: int

    def perform(self, decision: Decision) -> Rated:
        restaurant = restaurant_at(decision, self.tier)
        decision.announce("explore.rated", "E3", tier=restaurant.tier, die=restaurant.die)
        return Rated(restaurant.tier, restaurant.die)
