"""What a game supplies to the ledger, and how a stored name's code is found without importing the rest.

A stored name is only ever a key among what the shipped modules define. It is never the name of an import.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from ledger.errors import TooNew
from ledger.parts import SUBJECTS, Part

T = TypeVar("T")
# A function that imports something and returns it. Only a command that needs it pays for it, and mypy checks it.
Lazy = Callable[[], T]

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


# Each takes the action's `Decision` first, a type that stands above this module.
# G10: it is given the id of a character who is retired.
OnRetire = Callable[[Any, str], None]
# It is given a `Table` that is being imported, and may refuse it.
OnTable = Callable[[Any, Any], None]
# G17: it is given the amount, the name and the cause. It tells of the change, and returns its size.
ChangeOfKind = Callable[[Any, int, str, str], int]


class Game(NamedTuple):
    """All that the ledger knows of a game. It is `GAME` in the game's package, which every command imports."""

    # Its aggregates, actions, steps and remedies are named after these.
    parts: Mapping[str, Part]
    settings: tuple[Setting, ...] = ()
    skills: Mapping[str, range] = {}
    details: tuple[Detail, ...] = ()
    # The house default of each lookup table that the game uses: a TOML file in its package.
    tables: Mapping[str, str] = {}
    # The files in its package that say what its steps claim of the record.
    claims: Sequence[str] = ("claims.toml",)
    on_retire: Lazy[OnRetire] | None = None
    on_table: Lazy[OnTable] | None = None
    # G17: what effects can gain or lose besides money, items and counters.
    kinds: Mapping[str, Lazy[ChangeOfKind]] = {}


_SUBJECT_OF = {part: subject for subject, parts in SUBJECTS.items() for part in parts}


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
    if part_of(name) in _SUBJECT_OF:
        return None
    return next((title for title, declared in games() if part_of(name) in declared.parts), None)


def subject_of(name: str) -> str | None:
    """The folder of a stored name's part, such as "dues" or "games.prodigy". None if no part has that name."""
    owner = game_of(name)
    return f"games.{owner}" if owner else _SUBJECT_OF.get(part_of(name))


def check_parts(subject: str, names: Iterable[str]) -> None:
    """What a subject or a game supplies is named after its own parts. Anything else would never be asked for."""
    for part in set(map(part_of, names)):
        if subject_of(part) != subject:
            raise LookupError(f'{subject} supplies something for "{part}", which is not one of its parts.')


@cache
def optional_parts() -> tuple[str, ...]:
    """Those that a campaign may never use: the core's by name, then each game's."""
    core = sorted(name for parts in SUBJECTS.values() for name, part in parts.items() if part.optional)
    return (*core, *(name for _, declared in games() for name in declared.parts))


def rules_of(action: str, version: int) -> str:
    """A version of the rules as an action's header names it, such as "prodigy/1"."""
    return f"{game_of(action) or 'core'}/{version}"


def home_of(name: str) -> Part:
    """Where a stored name's part lives, with each module's whole name. An unknown part has no modules."""
    if owner := game_of(name):
        package, part = f"ledger.games.{owner}", game(owner).parts[part_of(name)]
    elif subject := _SUBJECT_OF.get(part_of(name)):
        package, part = "ledger", SUBJECTS[subject][part_of(name)]
    else:
        return Part()
    return part._replace(
        aggregates=[f"{package}.{module}" for module in part.aggregates],
        actions=[f"{package}.{module}" for module in part.actions],
    )


def check_home(name: str, module: str, declared: Sequence[str]) -> None:
    """What is defined anywhere else would work until a new process came to replay it."""
    if module not in declared:
        raise TypeError(f'{module} defines "{name}", but no part "{part_of(name)}" lists that module for it.')


def look_up(name: str, defined: Mapping[str, T], modules: Sequence[str], what: str) -> T:
    """What these modules put in `defined` under that name, as they are imported."""
    for module in modules:
        import_module(module)
    if name not in defined:
        raise TooNew(f'the {what} "{name}"')
    return defined[name]


@cache
def load_all_rules() -> None:
    """Import every aggregate and action now, as a program must before several threads use them."""
    for name in (*_SUBJECT_OF, *(part for _, declared in games() for part in declared.parts)):
        home = home_of(name)
        for module in (*home.aggregates, *home.actions):
            import_module(module)
