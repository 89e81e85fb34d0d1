"""Finding commands. A command's words are its path among the modules, so it imports only what it needs.

`pay` is `core/pay.py`, and `report recap` is `core/report/recap.py`. A game's folder is laid out the same way.
A module defines a Command or a Group under its own name. Names that start with an underscore are helpers.
"""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from commands.service.declaring import Command, Group, Topic
from commands.service.supplied import CORE, folder_of
from ledger.errors import BadInput
from ledger.registry import GAMES

CommandPath = tuple[str, ...]


def _members_of(package: str) -> list[str]:
    """The names of the modules and packages directly in a package."""
    return sorted(name for folder in import_module(package).__path__ for name in _members_in(folder))


@cache
def _members_in(folder: str) -> list[str]:
    found = (
        path for path in Path(folder).iterdir() if path.suffix == ".py" or (path / "__init__.py").is_file()
    )
    return [path.stem for path in found if path.stem != "__init__"]


def _modules_under(folder: str, path: CommandPath) -> dict[str, str]:
    """The module of each word that can follow `path`. One named as a Python keyword ends in an underscore."""
    package: str | None = _modules_under(folder, path[:-1]).get(path[-1]) if path else folder
    if package is None or not hasattr(import_module(package), "__path__"):
        return {}
    return {name.rstrip("_"): f"{package}.{name}" for name in _members_of(package) if name[0] != "_"}


def _module_at(path: CommandPath) -> ModuleType | None:
    for game in (None, *GAMES):
        if module := _modules_under(folder_of(game), path[:-1]).get(path[-1]):
            return import_module(module)
    return None


def member_at(path: CommandPath) -> Command | Group | None:
    if len(path) > 1:
        group = member_at(path[:-1])
        if not isinstance(group, Group):
            return None
        if path[-1] in group.members:
            return group.members[path[-1]]
    module = _module_at(path)
    return getattr(module, module.__name__.rpartition(".")[2]) if module else None


def words_after(path: CommandPath) -> list[str]:
    """The verbs of a noun, or with an empty path every noun."""
    group = member_at(path) if path else None
    modules = (word for game in (None, *GAMES) for word in _modules_under(folder_of(game), path))
    return list(dict.fromkeys([*(group.members if isinstance(group, Group) else ()), *modules]))


def topic_of(noun: str) -> Topic:
    module = _modules_under(CORE, ()).get(noun)
    return import_module(module).TOPIC if module else Topic.GAMES


@cache
def command_named(name: str) -> Command:
    """Such as "deck draw"."""
    found = member_at(tuple(name.split(" ")))
    if not isinstance(found, Command):
        raise BadInput(f'There is no command "{name}".')
    return found


def all_commands(path: CommandPath = ()) -> Iterator[tuple[str, Command]]:
    """Every command, by name. This imports them all."""
    for word in words_after(path):
        found = member_at((*path, word))
        if isinstance(found, Command):
            yield " ".join((*path, word)), found
        else:
            yield from all_commands((*path, word))
