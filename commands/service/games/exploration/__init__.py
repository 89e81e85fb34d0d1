"""Exploration's commands."""

from commands.service.supplied import PartInPlay, Supplied
from ledger.errors import Remedies


def _remedy_words(part: str) -> Remedies:
    from commands.service.games.exploration._remedies import REMEDIES

    return REMEDIES


def _explore() -> PartInPlay:
    from commands.service.games.exploration._explore_moves import moves, status

    return PartInPlay(moves=moves, status=status)


def _pantry() -> PartInPlay:
    from commands.service.games.exploration._pantry_moves import status

    return PartInPlay(status=status)


SUPPLIED = Supplied(
    remedies=_remedy_words, parts={"explore": _explore, "pantry": _pantry}, examples="examples.txt"
)
