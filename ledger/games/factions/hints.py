"""Keeping a hinted command to the faction that it is about."""

from ledger.engine.view import View
from ledger.games.factions.faction import Faction
from ledger.typed import quote
from ledger.world.names import WORLD, everyone, name_of
from ledger.world.parties import with_option


def faction_option(view: View, owner: str) -> str:
    """What to add to a command. Only the players' faction can go unnamed, and only while there is no other."""
    if owner == WORLD:
        return " --faction gm"
    standing = [each.key for each in everyone(view, "faction") if not each.retired]
    if standing == [owner] and not view.load(Faction, owner).npc:
        return ""
    return f" --faction {quote(name_of(view, owner))}"


def for_faction(view: View, faction: str, hint: str) -> str:
    """The hint, with each of its commands meant for this faction."""
    return with_option(hint, faction_option(view, faction))
