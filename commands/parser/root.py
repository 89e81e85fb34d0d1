"""The `campaign` command itself, and parsing a call."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any

import typer

from commands.parser import overview
from commands.parser.building import SETTINGS, LazyGroup, Parsed
from commands.parser.help import HelpWanted, option_rows
from commands.parser.mistyped import as_one_name, as_typed, in_plain_words, split_of_loot, two_ways_to_pay
from commands.service.declaring import Topic
from commands.service.examples import example_of
from commands.service.host import Request
from ledger import __version__
from ledger.errors import BadInput
from ledger.store.location import without_passwords
from projections.documents.blocks import Section
from projections.documents.spans import Suggestion
from projections.documents.templates import say

CAMPAIGN_FLAGS = ("--campaign", "-c")


class Root(LazyGroup):
    def listing(self, ctx: Any) -> list[Section]:
        return overview.first_screen()

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0].lower() != "help" or ctx.resilient_parsing:
            return super().resolve_command(ctx, args)
        match [word.lower() for word in args[1:] if not word.startswith("-")]:
            case []:
                return self.get_help(ctx)
            case ["all"]:
                raise HelpWanted(*overview.topics(*Topic))
            case ["games"]:
                raise HelpWanted(*overview.topics(Topic.GAMES))
            case ["options"]:
                raise HelpWanted(*overview.options(option_rows(ctx, self.params)))
            case words:
                return super().resolve_command(ctx, [*words, "--help"])


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"campaign-ledger {__version__}")
        raise typer.Exit


def _options(
    campaign: Annotated[
        str | None,
        typer.Option(
            *CAMPAIGN_FLAGS,
            metavar="FILE",
            help="A file, or a postgresql:// address. Default: CAMPAIGN_FILE, or the one *.campaign file in this folder.",
        ),
    ] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Keep a tabletop campaign's record: every card, die and coin, under the rules.

    New here? Try `demo`, or start your own with `init NAME`.
    """


@cache
def root() -> Any:
    app = typer.Typer(cls=Root, rich_markup_mode=None, context_settings=SETTINGS)
    app.callback()(_options)
    return typer.main.get_command(app)


def _campaign_and_rest(words: Sequence[str]) -> tuple[str | None, list[str]]:
    return (words[1], list(words[2:])) if words[1:] and words[0] in CAMPAIGN_FLAGS else (None, list(words))


def _through_typer(words: list[str]) -> Any:
    """Most calls go straight to their command, since reading a group's own options would import pydantic."""
    campaign, rest = _campaign_and_rest(words)
    if not rest or rest[0].startswith("-"):
        return root().main(words, prog_name="campaign", standalone_mode=False)
    outer, name, command = None, "campaign", root()
    while isinstance(command, LazyGroup) and rest and not rest[0].startswith("-"):
        outer = typer.Context(command, outer, name, **SETTINGS)
        outer.find_root().params["campaign"] = campaign
        name, command, rest = command.resolve_command(outer, rest)
    with command.make_context(name, rest, parent=outer) as ctx:
        return command.invoke(ctx)


def parse(words: Sequence[str]) -> Parsed | int:
    """An exit code means that the call only asked for the version or for completion. Help is raised."""
    try:
        parsed: Parsed | int = _through_typer(list(words))
    except typer.TyperException as error:
        # Only a mistake needs it.
        from commands.service.command_file import split

        ctx = getattr(error, "ctx", None)
        command = ctx.command_path.partition(" ")[2] if ctx else ""
        example = split(example_of(command) or "")[len(command.split()) :]
        hints = [say("For example: {}.", as_typed(command, example))] if example_of(command) else []
        if ctx and getattr(ctx.command, "takes_words", False):
            hints[:0] = as_one_name(_campaign_and_rest(words)[1], error)
        if command == "pay" and words[-3:-2] == ["pay"]:
            hints = two_ways_to_pay(*words[-2:])
        elif command == "split" and (
            meant := split_of_loot(words[list(map(str.lower, words)).index("split") + 1 :])
        ):
            hints = meant
        raise BadInput(
            without_passwords(in_plain_words(error)),
            [*hints, say("{} says what it takes.", Suggestion(command).given("--help"))],
        ) from None
    return parsed


def parse_request(words: Sequence[str]) -> Request:
    """One command, with none of the program's own options before it."""
    if any("\0" in word for word in words):
        raise BadInput("A command cannot hold a NUL character.")
    if words and words[0].startswith("-") and list(words) not in (["--help"], ["-h"]):
        raise BadInput("Start with a command, not with an option.")
    parsed = parse(words)
    if not isinstance(parsed, Parsed):
        # The parser swallows an interrupt, and gives an exit code for it.
        raise KeyboardInterrupt
    return parsed.request


def parse_from_afar(words: Sequence[str]) -> Request:
    """The words may be a stranger's, so they cannot say who acts."""
    request = parse_request(words)
    options = request.options
    given = {
        "--as": options.as_player is not None,
        "--author": options.author is not None,
        "--ask": options.ask,
    }
    for flag, is_given in given.items():
        if is_given:
            raise BadInput(f"{flag} cannot be used here.")
    return request
