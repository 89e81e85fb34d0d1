"""Where each aggregate and action is defined, so that a module is imported only when it is needed.

A stored name is only ever a key in these tables. Nothing in a campaign file chooses what is imported.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from ledger.errors import TooNew
from ledger.games import GAMES

T = TypeVar("T")


class Setting(NamedTuple):
    name: str
    default: str
    meaning: str
    choices: tuple[str, ...] | range


class Game(NamedTuple):
    """What the core knows of a game before importing its rules. Module paths are within its package."""

    rules: int
    parts: Mapping[str, tuple[str, ...]]
    settings: tuple[Setting, ...] = ()
    skills: Mapping[str, range] = {}
    # The house default of each lookup table that the game uses: a TOML file in its package.
    tables: Mapping[str, str] = {}
    # The module of each hook: `on_retire(act, ref)`, or `on_table(act, table)` to check an imported table.
    hooks: Mapping[str, str] = {}


# Raise this, or a game's `rules`, when the same action on the same state gives other events or steps.
CORE_RULES = 1

CORE_PARTS: Mapping[str, tuple[str, ...]] = {
    "account": ("money.actions",),
    "calendar": ("world.calendar", "world.almanac"),
    "campaign": ("world.founding", "history.forking"),
    "chance": ("chance.seeds", "chance.actions"),
    "character": ("world.characters",),
    "consequence": ("consequences.consequence", "consequences.actions"),
    "deck": ("cards.decks",),
    "dispute": ("history.disputes",),
    "import": ("money.importing",),
    "journal": ("history.undo",),
    "money": ("money.actions", "money.importing"),
    "name": ("world.names", "world.renaming"),
    "named": ("world.names",),
    "note": ("world.notes",),
    "party": ("world.parties", "world.travel"),
    "pile": ("cards.pile",),
    "place": ("world.travel",),
    "purse": ("money.purse",),
    "script": ("history.scripts",),
    "session": ("world.sessions",),
    "setting": ("world.settings", "world.house"),
    "sheet": ("world.sheet",),
    "table": ("tables.table", "tables.actions"),
    "tally": ("world.tally",),
    "wait": ("consequences.wait",),
}


@cache
def game(name: str) -> Game:
    declared: Game = import_module(f"ledger.games.{name}").GAME
    return declared


def games() -> Iterator[tuple[str, Game]]:
    return ((name, game(name)) for name in GAMES)


def part_of(name: str) -> str:
    return name.partition(".")[0]


def game_of(name: str) -> str | None:
    """The game that owns an aggregate kind, action or step; None for the core's."""
    part = part_of(name)
    if part in CORE_PARTS:
        return None
    return next((title for title, declared in games() if part in declared.parts), None)


def rules_of(action: str) -> str:
    owner = game_of(action)
    return f"{owner}/{game(owner).rules}" if owner else f"core/{CORE_RULES}"


def look_up(name: str, defined: Mapping[str, T], what: str) -> T:
    """Import the modules of the name's part until one of them has put it in `defined`."""
    if name in defined:
        return defined[name]
    owner = game_of(name)
    package, parts = (f"ledger.games.{owner}", game(owner).parts) if owner else ("ledger", CORE_PARTS)
    for module in parts.get(part_of(name), ()):
        import_module(f"{package}.{module}")
        if name in defined:
            return defined[name]
    raise TooNew(f'the {what} "{name}"')


def call_hooks(hook: str, *arguments: Any) -> None:
    """Let each game that asked for it take part in a core action."""
    for name, declared in games():
        if hook in declared.hooks:
            getattr(import_module(f"ledger.games.{name}.{declared.hooks[hook]}"), hook)(*arguments)
