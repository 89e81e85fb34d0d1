"""Demon City's commands."""

from commands.service.supplied import PartInPlay, Supplied
from ledger.errors import Remedies


def _remedy_words(part: str) -> Remedies:
    from commands.service.games.demon_city._remedies import REMEDIES

    return REMEDIES


def _horror() -> PartInPlay:
    from commands.service.games.demon_city._horror_moves import hints, moves, status

    return PartInPlay(moves=moves, status=status, hints=hints)


def _fate() -> PartInPlay:
    from commands.service.games.demon_city._fate_moves import moves, status

    return PartInPlay(moves=moves, status=status)


SUPPLIED = Supplied(remedies=_remedy_words, parts={"horror": _horror, "fate": _fate}, examples="examples.txt")
