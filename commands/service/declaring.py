"""A command is declared once: its parameters, its help, and who may give it.

Its function takes a Context, then its own parameters. The function's docstring is the help.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from typing import Any

from commands.service.context import Context
from commands.service.host import Host, Request
from commands.service.options import ALWAYS, CHANCE, CHANGING, READING, shared_parameters
from commands.service.parameters import Parameter, parameters_of
from ledger.engine.view import View
from projections.documents.answer import Answer
from projections.documents.spans import Suggestion
from projections.documents.templates import say
from projections.documents.text import Text

Function = Callable[..., Answer]
# Raises NotAllowed unless the context's seat may give the command with these arguments, which have been read.
PlayersRule = Callable[[Context, Mapping[str, Any]], None]


def any_player(context: Context, arguments: Mapping[str, Any]) -> None:
    """Whoever has a seat."""


def owner_of(name: str) -> PlayersRule:
    """The player of every character that this parameter names."""

    def rule(context: Context, arguments: Mapping[str, Any]) -> None:
        named = arguments[name] or ()
        context.require_own(*([named] if isinstance(named, str) else named))

    return rule


def paragraphs(help: str) -> list[Text]:
    """Help is a template. Its first paragraph is for every front door, and the rest are for the command line."""
    return [say(" ".join(each.split())) for each in help.split("\n\n")]


def summary(help: str) -> Text:
    """Its first line, for a list of commands."""
    return say(help.partition("\n")[0])


class Kind(Enum):
    READ = auto()
    CHANGE = auto()
    # A change to a campaign that does not exist yet.
    CREATE = auto()
    # It opens what it needs by itself, and takes a Workspace in place of a Context.
    TOOL = auto()


class Topic(Enum):
    """The headings of the first help screen. A core module names its own as TOPIC."""

    START = "Getting started"
    WORLD = "People, places and time"
    MONEY = "Money and things"
    CHANCE = "Cards and dice"
    GAMES = "Games"
    HISTORY = "Looking back"
    FILES = "Files and backups"


class Command:
    def __init__(
        self,
        function: Function,
        kind: Kind,
        shared: Sequence[str],
        *,
        players: PlayersRule | None = None,
        local: bool = False,
        more: Sequence[Parameter] = (),
        secret_by: str = "in_secret",
        tried_on_secrets: bool = True,
    ) -> None:
        """Without `players` it is the GM's alone. `more` are parameters that the function takes as keywords."""
        self.function = function
        self.kind = kind
        self.players = players
        self.help = inspect.getdoc(function) or ""
        self.shared = shared_parameters((*shared, *ALWAYS))
        self._local = local
        self._more = more
        self._secret_by = secret_by
        self.also_secret_by: str | None = None
        self.tried_on_secrets = tried_on_secrets
        # For a front door that can ask whether to go on: a warning, from the arguments as they are read.
        self.forewarning: Callable[[View, Mapping[str, Any]], Answer] | None = None
        # For one that can lead elsewhere: another command, without which this one could only be refused.
        self.needs_first: Callable[[View], Suggestion | None] | None = None
        # For one that can do without its file: the arguments with what that holds. See `with_files_read`.
        self.read_files: Callable[[dict[str, Any], Host], dict[str, Any]] | None = None

    @cached_property
    def secret_by(self) -> Parameter | None:
        """The option that makes it a secret entry (G16), if it can be one."""
        return next((each for each in (*self.parameters, *self.shared) if each.name == self._secret_by), None)

    @cached_property
    def hidden_by(self) -> list[Parameter]:
        """That option, and any other that implies it, such as whom a note is whispered to."""
        others = (each for each in self.parameters if each.name == self.also_secret_by)
        return [self.secret_by, *others] if self.secret_by else []

    def is_hidden(self, request: Request) -> bool:
        given = request.options._asdict() | request.arguments
        return any(given.get(each.name) for each in self.hidden_by)

    @cached_property
    def parameters(self) -> list[Parameter]:
        return [*parameters_of(self.function), *self._more]

    @cached_property
    def local(self) -> bool:
        """Whether it reaches files or can run long, and so is only for someone at this computer."""
        takes_a_file = not self.read_files and any(each.typed_as is Path for each in self.parameters)
        return self._local or takes_a_file or self.kind in (Kind.CREATE, Kind.TOOL)


Declare = Callable[[Function], Command]


def read(
    *, players: PlayersRule | None = None, shared: Sequence[str] = READING, local: bool = False
) -> Declare:
    return lambda function: Command(function, Kind.READ, shared, players=players, local=local)


def change(
    *,
    players: PlayersRule | None = None,
    chance: bool = False,
    more: Sequence[Parameter] = (),
    secret: bool = False,
    secret_by: str = "in_secret",
    tried_on_secrets: bool = True,
) -> Declare:
    """`chance` is for a command that may draw or roll.

    `secret` gives it --secret, or else `secret_by` names a parameter of its own that does the same.
    With --gm, a change is first tried among the secret things, unless it deals with secret entries itself.
    """
    shared = (*(["in_secret"] if secret else ()), *(CHANCE if chance else ()), *CHANGING)
    return lambda function: Command(
        function,
        Kind.CHANGE,
        shared,
        players=players,
        more=more,
        secret_by=secret_by,
        tried_on_secrets=tried_on_secrets,
    )


def tool(*shared: str) -> Declare:
    return lambda function: Command(function, Kind.TOOL, shared)


class Group:
    """A noun and its verbs. With a `default` verb, the noun can be typed alone."""

    def __init__(self, help: str, default: str | None = None) -> None:
        self.help = help
        self.default = default
        self.members: dict[str, Command | Group] = {}

    def read(self, name: str, *, players: PlayersRule | None = None) -> Declare:
        return self._adding(name, read(players=players))

    def change(
        self,
        name: str,
        *,
        players: PlayersRule | None = None,
        chance: bool = False,
        more: Sequence[Parameter] = (),
        secret: bool = False,
    ) -> Declare:
        return self._adding(name, change(players=players, chance=chance, more=more, secret=secret))

    def _adding(self, name: str, declare: Declare) -> Declare:
        def add(function: Function) -> Command:
            command = self.members[name] = declare(function)
            return command

        return add
