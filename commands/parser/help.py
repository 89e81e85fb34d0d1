"""A command's help, with its own options apart from those that many commands share."""

from typing import Any

from typer.core import TyperArgument, TyperCommand

from commands.service.options import Options


class HelpWanted(Exception):
    """The words only ask for help. This carries its text."""


def is_shared(parameter: Any) -> bool:
    return parameter.name in (*Options._fields, "help")


def usage_of(argument: Any) -> str:
    name = (argument.metavar or argument.name.upper()) + "..." * (argument.nargs == -1)
    return name if argument.required else f"[{name}]"


class PlainHelp(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        raise HelpWanted(super().get_help(ctx))

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*(usage_of(each) for each in self.params if isinstance(each, TyperArgument)), "[OPTIONS]"]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": [], "Shared options": []}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, TyperArgument):
                if parameter.help:
                    sections["Arguments"].append((usage_of(parameter).strip("[]."), parameter.help))
            elif record := parameter.get_help_record(ctx):
                sections["Shared options" if is_shared(parameter) else "Options"].append(record)
        for title, records in sections.items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records)
