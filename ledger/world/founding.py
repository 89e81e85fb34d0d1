"""The first entry of every campaign."""

from eventsourcing.domain import event

from ledger.chance.seeds import commit_seeds
from ledger.engine.act import Act
from ledger.engine.action import Action, action
from ledger.engine.aggregate import Aggregate
from ledger.errors import BadInput, within
from ledger.journal.encoding import Json
from ledger.money.coins import Coinage
from ledger.store.files import FORMAT
from ledger.world.calendar import LAST_DAY, Calendar
from ledger.world.names import WORLD, christen, give_name, name_of
from ledger.world.settings import COINS, HouseRule

CAMPAIGN = "campaign:1"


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


@action("campaign.init", permanent=True)
class Found(Action):
    name: str
    day: int = 1
    coins: str = "standard"
    party: str = "The party"

    def perform(self, act: Act) -> Json:
        if act.number != 1:
            raise BadInput("This campaign has been started already.")
        act.get(Charter).found(FORMAT, act.conceal(act.supply.new_seed()))
        christen(act, "campaign", self.name)
        christen(act, "party", self.party)
        give_name(act, WORLD, WORLD)
        act.get(Calendar).turn_to(within(self.day, 1, LAST_DAY, "The day"))
        act.get(HouseRule, COINS.name).change(Coinage.read(self.coins).spec, act.number)
        act.announce("campaign.founded", campaign=CAMPAIGN, day=self.day)
        commit_seeds(act)
        return {"name": name_of(act, CAMPAIGN), "day": self.day}
