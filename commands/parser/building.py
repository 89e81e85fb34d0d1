"""typer's commands, made from the service's declarations."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

import typer
from typer.core import TyperGroup, TyperOption

from commands.parser.environment import current_folder
from commands.parser.help import HelpWanted, PlainHelp, is_shared, opening, option_rows, part
from commands.parser.mistyped import (
    check_given_once,
    shield,
    unknown_command,
    unshield,
    with_bare_options,
    with_number_first,
)
from commands.parser.overview import members
from commands.service.catalogue import CommandPath, member_at, words_after
from commands.service.declaring import Command, Group
from commands.service.host import Request
from commands.service.options import Options
from commands.service.parameters import REQUIRED, Parameter, ValueType
from ledger.campaign import StoredCampaign
from ledger.engine.view import View
from ledger.errors import BadInput, LedgerError
from ledger.store.location import Location, is_address, locate
from ledger.world.names import fold
from projections.documents.blocks import Section
from projections.documents.spans import Suggestion
from projections.documents.templates import say

T = TypeVar("T")

SETTINGS: dict[str, Any] = {"help_option_names": ["--help", "-h"], "max_content_width": 110}


class Parsed(NamedTuple):
    request: Request
    # The campaign named with -c.
    campaign: Location | None


def _campaign_named(ctx: typer.Context) -> Location | None:
    typed = ctx.find_root().params.get("campaign")
    return None if typed is None else locate(typed)


def _looked_up(ctx: typer.Context, look: Callable[[View], Sequence[T]]) -> Sequence[T]:
    """Nothing, if there is no campaign to look in."""
    try:
        folder = current_folder(_campaign_named(ctx))
        with closing(StoredCampaign.open(folder.existing())) as stored, stored.reading() as view:
            return look(view)
    except LedgerError:
        return []


def _completer(kind: ValueType) -> Callable[[typer.Context, str], list[str]]:
    def complete(ctx: typer.Context, incomplete: str) -> list[str]:
        names = _looked_up(ctx, kind.choices) if kind.choices else ()
        return [name for name in names if name.isprintable() and fold(name).startswith(fold(incomplete))]

    return complete


def _for_typer(parameter: Parameter) -> inspect.Parameter:
    declared, default = parameter.declared, parameter.default
    terms: dict[str, Any] = {"metavar": declared.metavar, "help": parameter.typed_help, "min": declared.min}
    if declared.type and declared.type.choices:
        terms["autocompletion"] = _completer(declared.type)
    if parameter.is_read and default is not REQUIRED:
        # The default is a value that has been read already.
        default = None
    info = typer.Option(*parameter.flags, **terms) if parameter.flags else typer.Argument(**terms)
    typed_as = parameter.typed_as | None if default is None else parameter.typed_as
    return inspect.Parameter(
        parameter.name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[typed_as, info]
    )


class _Command(PlainHelp):
    path: CommandPath
    declared: Command

    @cached_property
    def _plain(self) -> set[str]:
        """The parameters whose values are right just as they are typed."""
        parameters = (*self.declared.parameters, *self.declared.shared)
        return {each.name for each in parameters if each.typed_as in (str, list[str], bool)}

    @cached_property
    def _parser(self) -> Any:
        return self.make_parser(typer.Context(self, **SETTINGS))

    @property
    def takes_words(self) -> bool:
        """Whether its last argument is text, which may have been meant as several words."""
        return [each.annotation for each in self.declared.parameters if not each.flags][-1:] in (
            [str],
            [str | None],
        )

    def described(self, ctx: Any) -> list[tuple[str, str]]:
        kinds = [each.declared.type for each in self.declared.parameters]
        return [row for kind in kinds if kind and kind.described for row in _looked_up(ctx, kind.described)]

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        for each in self.params:
            takes_one = isinstance(each, TyperOption) and not (each.multiple or each.is_flag)
            # A script may well give a shared option, such as --author, and then override it.
            if takes_one and not (is_shared(each) or ctx.resilient_parsing):
                check_given_once(each.opts, args)
        words = [shield(word) for word in args]
        if not ctx.resilient_parsing:
            words = self._as_meant(words)
        # typer converts each value with pydantic, whose import is a third of a command's start. Most need no converting.
        if not ctx.resilient_parsing and (values := self._plain_values(words)) is not None:
            ctx.params = values
            return []
        return super().parse_args(ctx, words)

    def _as_meant(self, words: list[str]) -> list[str]:
        bare = [each for each in self.declared.parameters if each.declared.bare]
        placed = [each for each in self.declared.parameters if not each.flags]
        if bare or any(each.typed_as is int for each in placed):
            with suppress(typer.TyperException):
                typed, left_over, _ = self._parser.parse_args(list(words))
                if left_over:
                    return with_bare_options(words, left_over, bare)
                return with_number_first(words, typed, placed)
        return words

    def _plain_values(self, words: list[str]) -> dict[str, Any] | None:
        """None if a value must be converted, if one is missing or left over, or if help is wanted."""
        try:
            found, left_over, _ = self._parser.parse_args(list(words))
        except typer.TyperException:
            return None
        typed = {name: value for name, value in found.items() if value not in (None, ())}
        is_complete = all(each.name in typed for each in self.params if each.required)
        if left_over or not is_complete or not self._plain.issuperset(typed):
            return None
        return {each.name: each.default for each in self.params} | typed

    def invoke(self, ctx: Any) -> Parsed:
        # Not through typer's callback, which keeps the values of all threads in one dictionary.
        values = {name: _as_given(value) for name, value in ctx.params.items()}
        options = Options(**{each.name: values.pop(each.name) for each in self.declared.shared})
        if any(isinstance(value, Path) and is_address(value.as_posix()) for value in values.values()):
            hint = say("Name a file. `copy` takes a campaign to a server, or from one.")
            raise BadInput(
                say("{} takes a file there, not a server's address.", Suggestion(" ".join(self.path))), hint
            )
        given = {name: value for name, value in values.items() if value is not None}
        return Parsed(Request(" ".join(self.path), given, options), _campaign_named(ctx))


def _as_given(value: Any) -> Any:
    return unshield((list(value) or None) if isinstance(value, (list, tuple)) else value)


def _build_command(path: CommandPath, command: Command) -> Any:
    def declaration() -> None:
        """It is never called."""

    parameters = [_for_typer(each) for each in (*command.parameters, *command.shared)]
    # typer reads a function's parameters from these two.
    vars(declaration)["__signature__"] = inspect.Signature(parameters)
    declaration.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(path[-1], help=command.help, context_settings=SETTINGS, cls=_Command)(declaration)
    built: Any = typer.main.get_command(app)
    built.path, built.declared = path, command
    return built


class LazyGroup(TyperGroup):
    """Builds only the command that was typed, since start-up is the user's whole wait."""

    path: CommandPath = ()
    default_verb: str | None = None

    def list_commands(self, ctx: Any) -> list[str]:
        return words_after(self.path)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        path = (*self.path, cmd_name)
        if cmd_name not in self.commands and (member := member_at(path)):
            built = _build_group(path, member) if isinstance(member, Group) else _build_command(path, member)
            self.commands[cmd_name] = built
        return self.commands.get(cmd_name)

    def listing(self, ctx: Any) -> list[Section]:
        options = part("Options", option_rows(ctx, self.get_params(ctx)))
        return [options, part("Commands", members(self.path, self.list_commands(ctx)))]

    def get_help(self, ctx: Any) -> str:
        raise HelpWanted(*opening(ctx, self.collect_usage_pieces(ctx)), *self.listing(ctx))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        bare = not args or (args[0].startswith("-") and args[0] not in ("--help", "-h"))
        if bare and ctx.parent and not ctx.resilient_parsing:
            if self.default_verb is None:
                ctx.fail(f"`{ctx.command_path}` needs one of: {', '.join(self.list_commands(ctx))}.")
            args = [str(self.default_verb), *args]
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name = args[0].lower()
        if self.get_command(ctx, name) is None and not ctx.resilient_parsing:
            raise unknown_command(self.path, args)
        return super().resolve_command(ctx, [name, *args[1:]])


def _build_group(path: CommandPath, group: Group) -> LazyGroup:
    built = LazyGroup(name=path[-1], help=group.help, rich_markup_mode=None, context_settings=SETTINGS)
    built.path, built.default_verb = path, group.default
    return built
