"""One command's help: what it takes, and an example."""

from collections.abc import Iterable
from typing import Any

from typer.core import TyperArgument, TyperCommand

from commands.service.declaring import paragraphs
from commands.service.examples import example_of
from commands.service.options import CHANCE, Options
from projections.documents.answer import Answer
from projections.documents.blocks import Block, Fact, Facts, Section, Verbatim, apart, section, under
from projections.documents.templates import say
from projections.documents.text import Words


class HelpWanted(Exception):
    """The words only ask for help."""

    def __init__(self, *blocks: Block | None) -> None:
        self.answer = Answer(None, *blocks)


def part(title: str, rows: Iterable[tuple[Words, Words]]) -> Section:
    """Names, each with what it is for."""
    return section("help", f"{title}:", Facts([Fact(*row) for row in rows]))


def opening(ctx: Any, pieces: Iterable[str]) -> list[Block]:
    """The line of usage, and each paragraph of the command's own help."""
    return [
        " ".join(["Usage:", ctx.command_path, *pieces]),
        *(apart(under(each)) for each in paragraphs(ctx.command.help)),
    ]


def option_rows(ctx: Any, parameters: Iterable[Any]) -> list[tuple[Words, Words]]:
    """typer adds an option's default and its least value to its help."""
    records = ((each, each.get_help_record(ctx)) for each in parameters)
    return [
        (record[0], say(each.help or "") + record[1].removeprefix(each.help or ""))
        for each, record in records
        if record
    ]


def is_shared(parameter: Any) -> bool:
    return parameter.name in (*Options._fields, "help")


def usage_of(argument: Any) -> str:
    name = (argument.metavar or argument.name.upper()) + ("..." if argument.nargs == -1 else "")
    return name if argument.required else f"[{name}]"


class PlainHelp(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        placed = [each for each in self.params if isinstance(each, TyperArgument)]
        options = (
            each
            for each in self.params
            if each not in placed and (each.name in CHANCE or not is_shared(each))
        )
        example = example_of(ctx.command_path.partition(" ")[2])
        raise HelpWanted(
            *opening(ctx, self.collect_usage_pieces(ctx)),
            part(
                "Arguments", ((usage_of(each).strip("[]."), say(each.help)) for each in placed if each.help)
            ),
            part("In this campaign", self.described(ctx)),
            part("Options", option_rows(ctx, options)),
            section("example", "Example:", Verbatim([f"campaign {example}"] if example else [])),
            apart(say('`help "options"` lists the options that commands share.')),
        )

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*(usage_of(each) for each in self.params if isinstance(each, TyperArgument)), "[OPTIONS]"]

    def described(self, ctx: Any) -> list[tuple[str, str]]:
        """What the campaign in hand adds to the help, such as the moves of its rule files."""
        return []
