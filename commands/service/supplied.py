"""What a game or the core supplies to the service besides its commands. It is `SUPPLIED`, in the package of those.

Each piece is imported only when it is needed, and its names are checked then.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from ledger.errors import Remedies
from ledger.registry import Lazy, check_parts, game_of, part_of

if TYPE_CHECKING:
    from commands.service.context import Context
    from commands.service.moves import Hint, Move
    from projections.documents.answer import Answer

    Moves = Callable[[Context], Iterable[Move]] | None
    Hints = Callable[[Context], Iterable[Hint]] | None
    Status = Callable[[Context], Answer] | None
    Sheet = Callable[[Context, str], Answer] | None

CORE = "commands.service.core"


class PartInPlay(NamedTuple):
    """These are called only in a campaign that has played the part."""

    # Every legal play, whoever may make it. Whose a move is follows from its command.
    moves: "Moves" = None
    # Its share of `status`.
    status: "Status" = None
    # Its share of a character's sheet, where that prompts for a move.
    sheet: "Sheet" = None
    # What the live table says beside its moves.
    hints: "Hints" = None


class Supplied(NamedTuple):
    # Given a part's name, the words of its remedies. Those of other parts may come with them.
    remedies: Callable[[str], Remedies]
    parts: Mapping[str, Lazy[PartInPlay]] = {}
    # The file in its package that has an example of each command.
    examples: str | None = None


def folder_of(game: str | None) -> str:
    """The package of a game's commands, or with None of the core's."""
    return f"commands.service.games.{game}" if game else CORE


@cache
def supplied_by(game: str | None) -> Supplied:
    supplied: Supplied = import_module(folder_of(game)).SUPPLIED
    if game:
        check_parts(f"games.{game}", supplied.parts)
    return supplied


def remedies_like(key: str) -> Remedies:
    """The words of the remedies of that key's part."""
    game = game_of(key)
    remedies = supplied_by(game).remedies(part_of(key))
    if game:
        check_parts(f"games.{game}", remedies)
    return remedies
