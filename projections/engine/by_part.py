"""What each part of a campaign adds to the views that all share.

A subject's folder has `phrases.py`. A part of a game has one module in `projections/games/NAME`, with its PHRASES too.
A part's module may have any of these, which are called once the part has an event:

    status(view, party) -> Report                  its share of `status`; a game's comes with its moves instead
    sheet(view, ref, gm) -> Report                 its share of a dossier; a game's part is asked only of characters
    loose_ends(view, ref) -> list[str]             what a retired character leaves behind
    fellows(view, ref) -> list[str]                the faction that a character belongs to, and its members
    corrections(view, entry) -> list[Correction]   what an overturned entry brought about, and how to put it right
"""

from collections.abc import Iterator
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

from ledger.engine.view import View
from ledger.registry import game_of, games
from projections.documents.report import share_of

# The parts of each subject of the core.
SUBJECTS = {
    "amending": ("amend",),
    "cards": ("deck",),
    "chance": ("chance",),
    "consequences": ("consequence",),
    "counters": ("counter", "clock"),
    "dues": ("debt", "due", "schedule", "thread"),
    "effects": ("effect",),
    "history": ("dispute", "journal", "script"),
    "items": ("item",),
    "money": ("account", "import", "money"),
    "play": ("calendar", "campaign", "character", "heart", "session", "setting"),
    "rules": ("rules",),
    "secrets": ("prep",),
    "tables": ("table",),
    "world": ("name", "note", "party", "place"),
}
MODULES = {
    "counter": "counters.counters",
    "debt": "dues.debts",
    "due": "dues.due",
    "effect": "effects.waiting",
    "item": "items.items",
    "prep": "secrets.shares",
    "schedule": "dues.schedules",
    "thread": "dues.threads",
    "faction": "games.factions.members",
}


def part_module(part: str) -> ModuleType:
    return import_module("projections." + MODULES.get(part, f"games.{game_of(part)}.{part}"))


def phrases_module(part: str) -> ModuleType | None:
    if game_of(part):
        return part_module(part)
    subject = next((name for name, parts in SUBJECTS.items() if part in parts), None)
    return import_module(f"projections.{subject}.phrases") if subject else None


def ask_parts(function: str, view: View, *arguments: Any, of_games: bool = True) -> Iterator[Any]:
    """What that function returns, for each part that the campaign has used."""
    parts = [part for part in MODULES if not game_of(part)]
    if of_games:
        parts += [part for _, game in games() for part in game.parts]
    for part in parts:
        if view.has_played(part) and (answer := getattr(part_module(part), function, None)):
            asked = partial(answer, view, *arguments)
            yield share_of(part, asked) if function in ("status", "sheet") else asked()
