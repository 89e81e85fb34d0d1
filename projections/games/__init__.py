"""Each part of a game has a module of its name in that game's package here.

It has PHRASES for the part's steps, and may have any of these functions, which are called only in a
campaign that has played the part:

    sheet(view, ref, gm) -> Report       its share of `pc show` and `npc show`
    loose_ends(view, ref) -> list[str]   what a retired character leaves behind
    corrections(view, entry) -> list[Correction]   what an overturned entry brought about, and how to put it right
"""

from collections.abc import Iterator
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from ledger.engine.view import View
from ledger.registry import games


class Correction(NamedTuple):
    """Something that an entry brought about, and the words after `campaign` that would take it back."""

    kind: str
    what: str
    command: str | None


def part_module(game: str, part: str) -> ModuleType:
    return import_module(f"projections.games.{game}.{part}")


def ask_games(function: str, view: View, *arguments: Any) -> Iterator[Any]:
    for name, game in games():
        for part in game.parts:
            if view.has_played(part) and (answer := getattr(part_module(name, part), function, None)):
                yield answer(view, *arguments)
