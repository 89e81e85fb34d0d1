"""One command's help: what it takes, and an example."""

from typing import Any

from typer.core import TyperArgument, TyperCommand

from commands.service.examples import example_of
from commands.service.options import CHANCE, Options
from projections.documents.text import visible


class HelpWanted(Exception):
    """The words only ask for help. This carries its text."""


def is_shared(parameter: Any) -> bool:
    return parameter.name in (*Options._fields, "help")


def usage_of(argument: Any) -> str:
    name = (argument.metavar or argument.name.upper()) + ("..." if argument.nargs == -1 else "")
    return name if argument.required else f"[{name}]"


class PlainHelp(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        raise HelpWanted(super().get_help(ctx))

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*(usage_of(each) for each in self.params if isinstance(each, TyperArgument)), "[OPTIONS]"]

    def described(self, ctx: Any) -> list[tuple[str, str]]:
        """What the campaign in hand adds to the help, such as the moves of its rule files."""
        return []

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {
            "Arguments": [],
            "In this campaign": [(visible(name), visible(about)) for name, about in self.described(ctx)],
            "Options": [],
        }
        for parameter in self.params:
            if isinstance(parameter, TyperArgument):
                if parameter.help:
                    sections["Arguments"].append((usage_of(parameter).strip("[]."), parameter.help))
            elif (parameter.name in CHANCE or not is_shared(parameter)) and (
                record := parameter.get_help_record(ctx)
            ):
                sections["Options"].append(record)
        for title, records in sections.items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records)
        if example := example_of(ctx.command_path.partition(" ")[2]):
            with formatter.section("Example"):
                formatter.write(f"  campaign {example}\n")
        formatter.write("\n`campaign help options` lists the options that commands share.\n")
