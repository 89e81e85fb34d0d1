"""The ways to begin a game."""

from functools import cache
from typing import NamedTuple

from commands.service.catalogue import all_commands, member_at, topic_of
from commands.service.declaring import Kind, Topic
from projections.documents.text import Words

# A game begins with one of these verbs.
OPENING_VERBS = ("start", "open", "turn", "test", "read")


class Opening(NamedTuple):
    name: str
    help: Words


@cache
def game_openings() -> list[Opening]:
    """The command that begins each game, with the game's own help."""
    found = []
    for name, command in all_commands():
        noun, _, verb = name.partition(" ")
        if topic_of(noun) is Topic.GAMES and verb in OPENING_VERBS and command.kind is Kind.CHANGE:
            found.append(Opening(name, getattr(member_at((noun,)), "help", "")))
    return found
