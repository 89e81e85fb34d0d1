"""The ways to begin a game."""

from functools import cache
from typing import NamedTuple

from commands.service.catalogue import all_commands, member_at, topic_of
from commands.service.declaring import Kind, Topic
from ledger.engine.view import View
from ledger.registry import GAMES, optional_parts
from projections.documents.text import Words
from projections.engine.views import views_of

# A game begins with one of these verbs.
OPENING_VERBS = ("start", "open", "turn", "test", "read")


class Opening(NamedTuple):
    name: str
    help: Words

    @property
    def noun(self) -> str:
        return self.name.split()[0]


@cache
def game_openings() -> list[Opening]:
    """The command that begins each game, with the game's own help."""
    found = []
    for name, command in all_commands():
        noun, _, verb = name.partition(" ")
        if topic_of(noun) is Topic.GAMES and verb in OPENING_VERBS and command.kind is Kind.CHANGE:
            found.append(Opening(name, getattr(member_at((noun,)), "help", "")))
    return found


def openings_by_use(view: View) -> tuple[list[Opening], list[Opening]]:
    """Those of the games that the campaign has played, and the rest."""
    parts = {word: part for game in GAMES for word, part in views_of(f"games.{game}").aliases.items()}

    def is_used(opening: Opening) -> bool:
        part = parts.get(opening.noun, opening.noun)
        return part not in optional_parts() or view.has_played(part)

    used = list(filter(is_used, game_openings()))
    return used, [each for each in game_openings() if each not in used]
