"""The commands of every campaign. Each public module declares the command of its own name."""

from commands.service.supplied import PartInPlay, Supplied
from ledger.errors import Remedies


def _remedy_words(part: str) -> Remedies:
    from commands.service.core._remedies import remedies_of

    return remedies_of(part)


def _rules() -> PartInPlay:
    from commands.service.house_rules.moves import moves

    return PartInPlay(moves=moves)


def _deck() -> PartInPlay:
    from commands.service.hands import hints, moves

    return PartInPlay(moves=moves, hints=hints)


SUPPLIED = Supplied(remedies=_remedy_words, parts={"rules": _rules, "deck": _deck}, examples="examples.txt")
