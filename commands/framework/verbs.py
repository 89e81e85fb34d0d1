"""Declaring commands. Parsing one gives a Request, which the command line or a command file then carries out."""

import inspect
from collections.abc import Callable, Sequence
from enum import Enum, auto
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import typer
from typer.core import TyperGroup

from commands.framework.guests import GUEST, HelpWanted
from commands.framework.help import PlainHelp
from commands.framework.options import ALWAYS, CHANCE, CHANGING, READING, Options
from ledger.errors import BadInput, did_you_mean
from ledger.store.location import Location, is_address, locate
from projections.report import Report

F = TypeVar("F", bound=Callable[..., Report])
CONTEXT = {"help_option_names": ["--help", "-h"], "max_content_width": 110}


class Kind(Enum):
    READ = auto()
    CHANGE = auto()
    CREATE = auto()
    # It opens what it needs by itself, and takes the Request in place of a Desk.
    TOOL = auto()


class Request(NamedTuple):
    verb: "Verb"
    arguments: dict[str, Any]
    shared: Options
    file: Location | None

    def paths(self) -> list[Path]:
        """The files that its arguments name."""
        values = (value if isinstance(value, list | tuple) else [value] for value in self.arguments.values())
        return [each for value in values for each in value if isinstance(each, Path)]


def campaign_named(ctx: typer.Context) -> Location | None:
    typed = ctx.find_root().params.get("campaign")
    return None if typed is None else locate(typed)


def _unless_a_guest_asked(help: str) -> str:
    if GUEST.get():
        raise HelpWanted(help)
    return help


class _Command(PlainHelp):
    def get_help(self, ctx: Any) -> str:
        return _unless_a_guest_asked(super().get_help(ctx))


class Verb(NamedTuple):
    """The function's first parameter is the Context. The others are typer's, and its docstring is the help."""

    function: Callable[..., Report]
    kind: Kind
    shared: Sequence[str]

    def build(self, name: str) -> Any:
        def parse(ctx: typer.Context, **values: Any) -> Request:
            shared = Options(**{option: values.pop(option) for option in self.shared})
            request = Request(self, values, shared, campaign_named(ctx))
            if any(is_address(path.as_posix()) for path in request.paths()):
                hint = "Name a file. `campaign copy` takes a campaign to a server, or from one."
                raise BadInput(f"`{ctx.command_path}` takes a file there, not a server's address.", hint)
            if guest := GUEST.get():
                uses_files = self.kind not in (Kind.READ, Kind.CHANGE) or bool(request.paths())
                guest.check_command(ctx.command_path.partition(" ")[2], shared, uses_files=uses_files)
            return request

        keyword = inspect.Parameter.KEYWORD_ONLY
        own = list(inspect.signature(self.function).parameters.values())[1:]
        parameters = [
            inspect.Parameter("ctx", keyword, annotation=typer.Context),
            *(parameter.replace(kind=keyword) for parameter in own),
            *(
                inspect.Parameter(
                    each,
                    keyword,
                    default=Options._field_defaults[each],
                    annotation=Options.__annotations__[each],
                )
                for each in self.shared
            ),
        ]
        vars(parse)["__signature__"] = inspect.Signature(parameters)
        parse.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        app.command(name, help=inspect.getdoc(self.function), context_settings=CONTEXT, cls=_Command)(parse)
        return typer.main.get_command(app)


class Noun:
    """A group of commands. With a `default` verb, the noun can be typed alone.

    With a `package`, each public module there declares the verb of its own name, and is imported when typed.
    """

    def __init__(self, help: str = "", default: str | None = None, package: str | None = None) -> None:
        self.package = package
        self.help = help
        self.default = default
        self.members: dict[str, Verb | Noun] = {}

    def noun(self, name: str, help: str, default: str | None = None, package: str | None = None) -> "Noun":
        noun = self.members[name] = Noun(help, default, package)
        return noun

    def names(self) -> list[str]:
        if self.package is None:
            return list(self.members)
        from pkgutil import iter_modules

        return [
            found.name for found in iter_modules(import_module(self.package).__path__) if found.name[0] != "_"
        ]

    def member(self, name: str) -> "Verb | Noun | None":
        if self.package and name in self.names():
            import_module(f"{self.package}.{name}")
        return self.members.get(name)

    def read(self, name: str) -> Callable[[F], F]:
        return self.verb(name, Kind.READ, READING)

    def change(self, name: str, *, chance: bool = False) -> Callable[[F], F]:
        """`chance` is for a command that may draw or roll."""
        return self.verb(name, Kind.CHANGE, (*CHANCE * chance, *CHANGING))

    def tool(self, name: str, *shared: str) -> Callable[[F], F]:
        return self.verb(name, Kind.TOOL, (*shared, *ALWAYS))

    def verb(self, name: str, kind: Kind, shared: Sequence[str]) -> Callable[[F], F]:
        def declare(function: F) -> F:
            self.members[name] = Verb(function, kind, shared)
            return function

        return declare

    def build(self, name: str) -> "LazyGroup":
        group = LazyGroup(name=name, help=self.help, rich_markup_mode=None, context_settings=CONTEXT)
        group.noun = self
        return group


class LazyGroup(TyperGroup):
    """Builds only the command that was typed, since start-up is the user's whole wait."""

    noun = Noun()

    def member(self, name: str) -> Verb | Noun | None:
        return self.noun.member(name)

    def list_commands(self, ctx: Any) -> list[str]:
        return self.noun.names()

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in self.commands and (member := self.member(cmd_name)):
            self.commands[cmd_name] = member.build(cmd_name)
        return self.commands.get(cmd_name)

    def get_help(self, ctx: Any) -> str:
        return _unless_a_guest_asked(super().get_help(ctx))

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(
                [(name, self.get_command(ctx, name).help.split("\n")[0]) for name in self.list_commands(ctx)]
            )

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        bare = not args or (args[0].startswith("-") and args[0] not in ("--help", "-h"))
        if bare and ctx.parent and not ctx.resilient_parsing:
            if self.noun.default is None:
                ctx.fail(f"`{ctx.command_path}` needs one of: {', '.join(self.list_commands(ctx))}.")
            args = [str(self.noun.default), *args]
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name = args[0].lower()
        if self.member(name) is None and not ctx.resilient_parsing:
            names = self.list_commands(ctx)
            ctx.fail(f'There is no command "{args[0]}". {did_you_mean(name, names) or ""}'.strip())
        return super().resolve_command(ctx, [name, *args[1:]])
