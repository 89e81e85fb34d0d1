"""Keeping a remedy to the faction that it is about."""

from ledger.engine.view import View
from ledger.errors import Remedy
from ledger.games.factions.faction import Faction
from ledger.games.factions.rules import GM
from ledger.world.names import WORLD, everyone, name_of


def name_to_give(view: View, owner: str) -> str | None:
    """What an owner must be called. Only the players' faction can go unnamed, and only while there is no other."""
    if owner == WORLD:
        return GM
    standing = [each.key for each in everyone(view, "faction") if not each.retired]
    if standing == [owner] and not view.load(Faction, owner).npc:
        return None
    return name_of(view, owner)


def for_faction(view: View, owner: str, remedy: Remedy) -> Remedy:
    """The remedy, meant for this faction, so that following it cannot change another."""
    name = name_to_give(view, owner)
    return remedy if name is None else remedy.meant_for(faction=name)
