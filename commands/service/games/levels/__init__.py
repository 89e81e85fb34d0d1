"""The commands of T13's success and failure levels."""

from commands.service.supplied import PartInPlay, Supplied
from ledger.errors import Remedies


def _remedy_words(part: str) -> Remedies:
    from commands.service.games.levels._remedies import REMEDIES

    return REMEDIES


def _levels() -> PartInPlay:
    from commands.service.games.levels._levels_moves import moves, status

    return PartInPlay(moves=moves, status=status)


SUPPLIED = Supplied(remedies=_remedy_words, parts={"levels": _levels}, examples="examples.txt")
