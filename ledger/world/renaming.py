"""Any named thing is renamed in the same way."""

from typing import NamedTuple

from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput
from ledger.world.names import WORLD, give_name, require


class Renamed(NamedTuple):
    name: str
    was: str


@action("name.change")
class Rename(Action):
    ref: str
    name: str

    def perform(self, decision: Decision) -> Renamed:
        if self.ref == WORLD:
            raise BadInput("The account `world` cannot be renamed.")
        named = require(decision, self.ref)
        old = named.name
        give_name(decision, self.ref, self.name)
        decision.announce("name.changed", ref=self.ref, old=old)
        return Renamed(named.name, old)
