"""The `campaign` command itself, and parsing a call."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any

import typer

from commands.parser import overview
from commands.parser.building import SETTINGS, LazyGroup, Parsed
from commands.parser.help import HelpWanted
from commands.parser.mistyped import as_one_name, in_plain_words, split_of_loot, two_ways_to_pay
from commands.service.declaring import Topic
from commands.service.examples import example_of
from commands.service.host import Request
from ledger import __version__
from ledger.errors import BadInput
from ledger.store.location import without_passwords

CAMPAIGN_FLAGS = ("--campaign", "-c")


class Root(LazyGroup):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        overview.write_first_screen(formatter)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0].lower() != "help" or ctx.resilient_parsing:
            return super().resolve_command(ctx, args)
        formatter = ctx.make_formatter()
        match [word.lower() for word in args[1:] if not word.startswith("-")]:
            case []:
                self.format_help(ctx, formatter)
            case ["all"]:
                overview.write_topics(formatter, *Topic)
            case ["games"]:
                overview.write_topics(formatter, Topic.GAMES)
            case ["options"]:
                overview.write_options(
                    formatter, [record for each in self.params if (record := each.get_help_record(ctx))]
                )
            case words:
                return super().resolve_command(ctx, [*words, "--help"])
        raise HelpWanted(formatter.getvalue().rstrip("\n"))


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

    New here? Try `campaign demo`, or start your own with `campaign init NAME`.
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
        ctx = getattr(error, "ctx", None)
        path = ctx.command_path if ctx else "campaign"
        example = example_of(path.partition(" ")[2])
        hints = [f"For example: `campaign {example}`."] if example else []
        if ctx and getattr(ctx.command, "takes_words", False):
            hints[:0] = map(without_passwords, as_one_name(_campaign_and_rest(words)[1], error))
        if path == "campaign pay" and words[-3:-2] == ["pay"]:
            hints = two_ways_to_pay(*words[-2:])
        elif path == "campaign split" and (
            meant := split_of_loot(words[list(map(str.lower, words)).index("split") + 1 :])
        ):
            hints = meant
        raise BadInput(
            without_passwords(in_plain_words(error)), [*hints, f"`{path} --help` says what it takes."]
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
