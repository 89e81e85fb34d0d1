"""Putting away a counter, a clock or a party that is done with. It keeps its name and its history."""

from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy
from ledger.items.item import held_by
from ledger.world.names import Added, Named, everyone, in_use, kind_of, name_of, require
from ledger.world.parties import Sitting
from ledger.world.sheet import Sheet

KINDS = ("counter", "clock", "party")


def _check_empty(view: View, party: str) -> None:
    name = name_of(view, party)
    # Relying on each sheet keeps an undo from bringing a PC back to it.
    theirs = [pc.key for pc in everyone(view, "pc") if view.rely_on(Sheet, pc.key).party == party]
    if playing := [name_of(view, pc) for pc in theirs if not view.rely_on(Named, pc).retired]:
        raise Refused(
            "G7", f"{name} is not empty: {playing[0]} is in it.", Remedy("party.move", who=playing[0])
        )
    if view.rely_on(Sitting, party).session:
        raise Refused(
            "G7", f"{name} has a game session under way.", Remedy("session.end").meant_for(party=name)
        )
    if held_by(view, party):
        raise Refused("G12", f"{name} still holds things.", Remedy("party.hand_on", party=name))
    if not (others := [each for each in in_use(view, "party") if each.key != party]):
        raise Refused("G7", f"{name} is the only party, and a campaign needs one.")
    view.rely_on(Named, others[0].key)


@action("name.put_away")
class PutAway(Action):
    ref: str

    def perform(self, decision: Decision) -> Added:
        named = require(decision, self.ref, *KINDS)
        if named.retired:
            raise BadInput(f"{named.name} has been put away already.")
        if kind_of(self.ref) == "party":
            _check_empty(decision, self.ref)
        named.retire()
        decision.announce("name.put_away", ref=self.ref)
        return Added(named.name)


@action("name.bring_back")
class BringBack(Action):
    ref: str

    def perform(self, decision: Decision) -> Added:
        named = require(decision, self.ref, *KINDS)
        if not named.retired:
            raise BadInput(f"{named.name} has not been put away.")
        named.come_back()
        decision.announce("name.brought_back", ref=self.ref)
        return Added(named.name)
