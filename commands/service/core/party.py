"""`party`."""

from commands.service.arguments import NewName
from commands.service.context import Context
from commands.service.declaring import Group, Topic, any_player
from commands.service.renaming import add_rename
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


@party.read("list", players=any_player)
def list_(context: Context) -> Answer:
    """Each party, with its PCs and place."""
    return parties.parties(context.view)


REMEDIES: Remedies = {
    "party.say_which": "Say which with --party.",
}
