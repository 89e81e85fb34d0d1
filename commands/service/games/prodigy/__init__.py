"""Prodigy's commands."""

from commands.service.supplied import PartInPlay, Supplied
from ledger.errors import Remedies

# The command of each part that plays attempts.
NOUNS = {"persuasion": "persuade", "contest": "contest"}


def _remedy_words(part: str) -> Remedies:
    from commands.service.games.prodigy._remedies import REMEDIES

    return REMEDIES


def _persuasion() -> PartInPlay:
    from commands.service.games.prodigy._persuasion_moves import hints, moves, sheet, status

    return PartInPlay(moves=moves, status=status, sheet=sheet, hints=hints)


def _contest() -> PartInPlay:
    from commands.service.games.prodigy._contest_moves import hints, moves, sheet, status

    return PartInPlay(moves=moves, status=status, sheet=sheet, hints=hints)


def _tarot() -> PartInPlay:
    from commands.service.games.prodigy._tarot_moves import moves

    return PartInPlay(moves=moves)


def _crawl() -> PartInPlay:
    from commands.service.games.prodigy._crawl_moves import moves, sheet, status

    return PartInPlay(moves=moves, status=status, sheet=sheet)


SUPPLIED = Supplied(
    remedies=_remedy_words,
    parts={"persuasion": _persuasion, "contest": _contest, "tarot": _tarot, "crawl": _crawl},
    examples="examples.txt",
)
