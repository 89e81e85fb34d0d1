"""What a game declares, and how its code is found without importing every game.

A stored name is only ever a key among what the shipped modules define. It is never the name of an import.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from ledger.errors import TooNew

T = TypeVar("T")


# Each has a package of this name in `ledger.games`, `projections.games` and `commands.service.games`.
GAMES = [
    "prodigy",
    "demon_city",
    "factions",
    "levels",
    "exploration",
]

# The version of the rules, one for the core and every game, since each calls the other. Raise it when the same
# action on the same state would give other events or steps, and keep the old way under `decision.rules < N`.
RULES = 2


class Setting(NamedTuple):
    name: str
    default: str
    meaning: str
    choices: tuple[str, ...] | range


class Detail(NamedTuple):
    """A field of a character's sheet: any text, a number in a range, or one of some words."""

    name: str
    meaning: str
    choices: tuple[str, ...] | range | None = None


class Game(NamedTuple):
    """All that the core knows of a game. The rest is in the folders of its name, one in each layer."""

    # Its aggregates, actions, steps and remedies are named after these, and so are its views and its moves.
    parts: tuple[str, ...]
    settings: tuple[Setting, ...] = ()
    skills: Mapping[str, range] = {}
    details: tuple[Detail, ...] = ()
    # The house default of each lookup table that the game uses: a TOML file in its package.
    tables: Mapping[str, str] = {}
    # The module of each hook: `on_retire(decision, ref)`, or `on_table(decision, table)` for an imported table.
    hooks: Mapping[str, str] = {}
    # G17: what effects can gain or lose besides money, items and counters, and the module that keeps each.
    # That has `change_KIND(decision, by, name, cause)`, which tells of the change and returns its size.
    kinds: Mapping[str, str] = {}


@cache
def game(name: str) -> Game:
    declared: Game = import_module(f"ledger.games.{name}").GAME
    return declared


def games() -> Iterator[tuple[str, Game]]:
    return ((name, game(name)) for name in GAMES)


def part_of(name: str) -> str:
    return name.partition(".")[0]


@cache
def game_of(name: str) -> str | None:
    """The game that owns an aggregate kind, action or step; None for the core's."""
    return next((title for title, declared in games() if part_of(name) in declared.parts), None)


def rules_of(action: str, version: int) -> str:
    """A version of the rules as an action's header names it, such as "prodigy/1"."""
    return f"{game_of(action) or 'core'}/{version}"


def members_of(package: str) -> list[str]:
    """The names of the modules and packages directly in a package."""
    return sorted(name for folder in import_module(package).__path__ for name in _members_in(folder))


@cache
def _members_in(folder: str) -> list[str]:
    found = (
        path for path in Path(folder).iterdir() if path.suffix == ".py" or (path / "__init__.py").is_file()
    )
    return [path.stem for path in found if path.stem != "__init__"]


def module_in(package: str, name: str) -> ModuleType | None:
    """A package's module of that name, if it has one."""
    return import_module(f"{package}.{name}") if name in members_of(package) else None


@cache
def _rule_modules(owner: str | None) -> list[str]:
    """Every module of a game's rules, or with None of the core's."""
    package = f"ledger.games.{owner}" if owner else "ledger"
    folder = Path(import_module(package).__path__[0])
    paths = (path.relative_to(folder).with_suffix("").parts for path in sorted(folder.rglob("*.py")))
    # The store and the adapter define no rule, and some of them need a driver that may not be installed.
    return [
        ".".join((package, *path))
        for path in paths
        if path[-1] != "__init__" and (owner or path[0] not in ("games", "store", "adapter"))
    ]


def look_up(name: str, defined: Mapping[str, T], what: str) -> T:
    """Import its owner's modules, those named after its part first, until one has put it in `defined`."""
    if name in defined:
        return defined[name]

    def unlikeliness(module: str) -> tuple[bool, bool]:
        # Every campaign has the world's aggregates, and few of those have a module of their name.
        return part_of(name) not in module, not module.startswith(("ledger.world.", "ledger.play."))

    for module in sorted(_rule_modules(game_of(name)), key=unlikeliness):
        import_module(module)
        if name in defined:
            return defined[name]
    raise TooNew(f'the {what} "{name}"')


def load_all_rules() -> None:
    """Import every aggregate and action now, as a program must before several threads use them."""
    for owner in (None, *GAMES):
        for module in _rule_modules(owner):
            import_module(module)


def call_hooks(hook: str, *arguments: Any) -> None:
    """Let each game that asked for it take part in a core action."""
    for name, declared in games():
        if hook in declared.hooks:
            getattr(import_module(f"ledger.games.{name}.{declared.hooks[hook]}"), hook)(*arguments)
