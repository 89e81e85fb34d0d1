"""The `campaign` command: which module defines each noun, and parsing a call."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Annotated, Any

import typer

from commands.framework.guests import GUEST
from commands.framework.verbs import CONTEXT, LazyGroup, Noun, Request, Verb
from ledger import __version__
from ledger.errors import BadInput
from ledger.games import GAMES
from ledger.store.location import without_passwords

# Each of these modules has a Noun called `commands`, which holds the nouns listed for it.
CORE = {
    "starting": ("init", "status", "house"),
    "running": ("run", "demo"),
    "characters": ("pc", "npc"),
    "world": ("party", "place", "day", "session", "note", "reveal"),
    "money": ("account", "pay", "split", "balance"),
    "decks": ("deck",),
    "dice": ("roll", "cut"),
    "consequences": ("consequence",),
    "history": ("log", "show", "undo", "replay"),
    "tables": ("table",),
    "importing": ("import",),
    "exporting": ("export",),
    "proof": ("verify", "seal", "audit"),
    "disputes": ("dispute", "whatif", "fork"),
    "reporting": ("report", "sql", "chronicle"),
    "safekeeping": ("backup", "salvage", "copy"),
}
CORE_MODULES = {noun: f"commands.{module}" for module, nouns in CORE.items() for noun in nouns}


def _game_modules() -> dict[str, str]:
    packages = (f"commands.games.{game}" for game in GAMES)
    return {
        noun: f"{package}.{module}"
        for package in packages
        for noun, module in import_module(package).NOUNS.items()
    }


class Root(LazyGroup):
    def member(self, name: str) -> Verb | Noun | None:
        module = CORE_MODULES.get(name) or _game_modules().get(name)
        return import_module(module).commands.member(name) if module else None

    def list_commands(self, ctx: Any) -> list[str]:
        return [name for name in (*CORE_MODULES, *_game_modules()) if self.member(name)]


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
    app = typer.Typer(cls=Root, rich_markup_mode=None, context_settings=CONTEXT)
    app.callback()(_options)
    return typer.main.get_command(app)


def parse(words: Sequence[str]) -> Request | int:
    """The request, or an exit code if the call only asked for help, the version or completion."""
    if guest := GUEST.get():
        guest.check_words(words)
    try:
        parsed: Request | int = root().main(list(words), prog_name="campaign", standalone_mode=False)
    except typer.TyperException as error:
        ctx = getattr(error, "ctx", None)
        hint = f"`{ctx.command_path if ctx else 'campaign'} --help` says what it takes."
        raise BadInput(without_passwords(error.format_message()), hint) from None
    return parsed
