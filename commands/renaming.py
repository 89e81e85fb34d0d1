"""The `rename` verb, which every named thing has."""

from typing import Annotated

from typer import Argument

from commands.framework.arguments import names_of
from commands.framework.context import Context
from commands.framework.verbs import Noun
from projections.report import Report


def add_rename(noun: Noun, kind: str) -> None:
    @noun.change("rename")
    def rename(
        context: Context,
        old: Annotated[str, Argument(metavar="OLD", autocompletion=names_of(kind))],
        new: Annotated[str, Argument(metavar="NEW")],
    ) -> Report:
        """Change a name. Earlier entries keep the name of their day."""
        from ledger.world.renaming import Rename

        return context.do(Rename(context.find(old, kind), new))
