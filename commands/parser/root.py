"""The `campaign` command itself, and parsing a call."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any

import typer

from commands.parser.building import SETTINGS, LazyGroup, Parsed
from commands.service.catalogue import topic_of
from commands.service.declaring import Topic
from commands.service.host import Request
from ledger import __version__
from ledger.errors import BadInput
from ledger.store.location import without_passwords


class Root(LazyGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        nouns = self.list_commands(ctx)
        for topic in Topic:
            self.write_commands(formatter, topic.value, [noun for noun in nouns if topic_of(noun) is topic])


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"campaign-ledger {__version__}")
        raise typer.Exit


def _options(
    campaign: Annotated[
        str | None,
        typer.Option(
            "--campaign",
            "-c",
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


def parse(words: Sequence[str]) -> Parsed | int:
    """An exit code means that the call only asked for the version or for completion. Help is raised."""
    try:
        parsed: Parsed | int = root().main(list(words), prog_name="campaign", standalone_mode=False)
    except typer.TyperException as error:
        ctx = getattr(error, "ctx", None)
        hint = f"`{ctx.command_path if ctx else 'campaign'} --help` says what it takes."
        raise BadInput(without_passwords(error.format_message()), hint) from None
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
