"""G7: what belongs to a party."""

from collections.abc import Callable

from eventsourcing.domain import event

from ledger.engine.act import FIRST_PARTY, Act
from ledger.engine.action import Action, action
from ledger.engine.aggregate import Aggregate
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.journal.encoding import Json
from ledger.world.names import christen, everyone, name_of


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

    def perform(self, act: Act) -> Json:
        party = christen(act, "party", self.name)
        act.announce("party.added", party=party)
        return {"name": name_of(act, party)}


def party_playing(view: View, named: str | None, is_playing: Callable[[str], bool], what: str) -> str:
    """The party that a move is meant for: the one named, or else the only one with `what` in progress."""
    if named:
        return named
    playing = [party for party in everyone(view, "party") if is_playing(party.key)]
    if len(playing) > 1:
        names = " and ".join(party.name for party in playing)
        raise BadInput(f"{names} each have {what} in progress.", "Say which with --party.")
    return playing[0].key if playing else FIRST_PARTY
