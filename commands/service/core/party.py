"""`party`."""

from commands.service.arguments import NewName
from commands.service.context import Context
from commands.service.declaring import Group, Topic, any_player
from commands.service.renaming import PutAwayToo, add_putting_away, add_rename
from ledger.errors import Remedies
from ledger.world.parties import AddParty
from projections.documents.answer import Answer
from projections.world import parties

TOPIC = Topic.WORLD

party = Group("Parties. A campaign starts with one.", default="list")


@party.change("add")
def add(context: Context, name: NewName) -> Answer:
    """Add a party, with its own place, game sessions and waits."""
    return context.do(AddParty(name))


add_rename(party, "party")
add_putting_away(party, "party")


@party.read("list", players=any_player)
def list_(context: Context, put_away: PutAwayToo = False) -> Answer:
    """Each party, with its PCs and place."""
    return parties.parties(context.view, put_away=put_away)


REMEDIES: Remedies = {
    "party.hand_on": "`item list {party}` shows them. Hand each on with `item give`.",
    "party.move": "Move them with `pc set {who} --party PARTY`, or retire them.",
    "party.say_which": "Say which with --party.",
}
