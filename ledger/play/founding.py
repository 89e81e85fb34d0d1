"""The first entry of every campaign."""

from typing import NamedTuple

from eventsourcing.domain import event

from ledger.chance.seeds import commit_seeds
from ledger.engine.action import Action, action
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.errors import BadInput, within
from ledger.money.coins import Coinage
from ledger.world.calendar import LAST_DAY, Calendar
from ledger.world.names import WORLD, add_named, give_name, name_of
from ledger.world.settings import COINS, EFFECTS, HouseRule

CAMPAIGN = "campaign:1"
FORMAT = 1


class Charter(Aggregate):
    KIND = "campaign"

    def __init__(self) -> None:
        # The digest of a secret that is never opened. It keys the fingerprints of command files.
        self.pepper = ""

    @event("Founded", topic="campaign.founded")
    def found(self, format: int, pepper: str) -> None:
        self.pepper = pepper

    @event("Forked", topic="campaign.forked")
    def fork(self, origin: str, seal: str) -> None:
        pass

    @event("Recovered", topic="campaign.recovered")
    def recover(self, entry: int) -> None:
        pass


class Founded(NamedTuple):
    name: str
    day: int


@action("campaign.init", permanent=True)
class Found(Action):
    name: str
    day: int = 1
    coins: str = "standard"
    party: str = "The party"
    effects: str | None = None

    def perform(self, decision: Decision) -> Founded:
        if decision.number != 1:
            raise BadInput("This campaign has been started already.")
        decision.rely_on(Charter).found(FORMAT, decision.conceal(decision.supply.new_seed()))
        add_named(decision, "campaign", self.name)
        add_named(decision, "party", self.party)
        give_name(decision, WORLD, WORLD)
        decision.rely_on(Calendar).turn_to(within(self.day, 1, LAST_DAY, "The day"))
        decision.rely_on(HouseRule, COINS.name).change(Coinage.read(self.coins).spec, decision.number)
        if self.effects:
            decision.rely_on(HouseRule, EFFECTS.name).change(self.effects, decision.number)
        decision.announce("campaign.founded", campaign=CAMPAIGN, day=self.day)
        commit_seeds(decision)
        return Founded(name_of(decision, CAMPAIGN), self.day)
