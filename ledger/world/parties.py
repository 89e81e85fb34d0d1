"""G7: what belongs to a party."""

from collections.abc import Callable

from eventsourcing.domain import event

from ledger.engine.action import Action, action
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import FIRST_PARTY, Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Remedy
from ledger.world.names import Added, Named, add_named, everyone, in_use, name_of


class Sitting(Aggregate):
    """The game session that a party is in."""

    KIND = "party.sitting"

    def __init__(self) -> None:
        self.session: int | None = None
        self.last: int | None = None

    @event("Began", topic="party.sat")
    def begin(self, session: int) -> None:
        self.session = self.last = session

    @event("Rose", topic="party.rose")
    def rise(self) -> None:
        self.session = None


@action("party.add")
class AddParty(Action):
    name: str

    def perform(self, decision: Decision) -> Added:
        party = add_named(decision, "party", self.name)
        decision.announce("party.added", party=party)
        return Added(name_of(decision, party))


def sitting_parties(view: View) -> list[str]:
    """Those whose game session is under way."""
    return [each.key for each in view.all(Sitting) if each.session is not None]


def usual_party(view: View) -> str:
    """G7: the one party whose game session is under way, or else the first that is in use."""
    sitting = sitting_parties(view)
    if len(sitting) == 1:
        return sitting[0]
    return in_use(view, "party")[0].key if view.load(Named, FIRST_PARTY).retired else FIRST_PARTY


def party_playing(view: View, named: str | None, is_playing: Callable[[str], bool], what: str) -> str:
    """The party that a move is meant for: the one named, or else the only one with `what` in progress."""
    if named:
        return named
    playing = [party for party in everyone(view, "party") if is_playing(party.key)]
    if len(playing) > 1:
        names = " and ".join(party.name for party in playing)
        raise BadInput(f"{names} each have {what} in progress.", Remedy("party.say_which"))
    return playing[0].key if playing else usual_party(view)


def has_several_parties(view: View) -> bool:
    return len(everyone(view, "party")) > 1


def in_party(view: View, party: str | None, remedy: Remedy) -> Remedy:
    """The remedy, meant for this party, so that following it cannot change another."""
    return remedy.meant_for(party=name_of(view, party)) if party and has_several_parties(view) else remedy
