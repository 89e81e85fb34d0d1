"""What each part of a campaign adds to the views that all share.

A part of the core has a module of its name here, and a part of a game has one in `projections/games/NAME`.
It has PHRASES for the part's steps. It may have any of these, which are called once the part has an event:

    status(view, party) -> Report                  its share of `status`; a game's comes with its moves instead
    sheet(view, ref, gm) -> Report                 its share of a dossier; a game's part is asked only of characters
    loose_ends(view, ref) -> list[str]             what a retired character leaves behind
    fellows(view, ref) -> list[str]                the faction that a character belongs to, and its members
    corrections(view, entry) -> list[Correction]   what an overturned entry brought about, and how to put it right
"""

from collections.abc import Iterator
from functools import partial
from types import ModuleType
from typing import Any

from ledger.engine.view import View
from ledger.registry import game_of, games, members_of, module_in
from projections.report import share_of


def part_module(part: str) -> ModuleType | None:
    game = game_of(part)
    return module_in(f"projections.games.{game}" if game else __name__, part)


def ask_parts(function: str, view: View, *arguments: Any, of_games: bool = True) -> Iterator[Any]:
    """What that function returns, for each part that the campaign has used."""
    parts = members_of(__name__)
    if of_games:
        parts += [part for _, game in games() for part in game.parts]
    for part in parts:
        if view.has_played(part) and (answer := getattr(part_module(part), function, None)):
            asked = partial(answer, view, *arguments)
            yield share_of(part, asked) if function in ("status", "sheet") else asked()
