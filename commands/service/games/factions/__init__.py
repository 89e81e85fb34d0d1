"""Faction play's commands."""

from commands.service.supplied import PartInPlay, Supplied
from ledger.errors import Remedies


def _remedy_words(part: str) -> Remedies:
    from commands.service.games.factions._remedies import REMEDIES

    return REMEDIES


def _faction() -> PartInPlay:
    from commands.service.games.factions._faction_moves import hints, moves, status

    return PartInPlay(moves=moves, status=status, hints=hints)


SUPPLIED = Supplied(remedies=_remedy_words, parts={"faction": _faction}, examples="examples.txt")
