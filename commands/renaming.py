"""The `rename` verb, which every named thing has."""

from typing import Annotated

from typer import Argument

from commands.framework.arguments import names_of
from commands.framework.desk import Desk
from commands.framework.verbs import Noun
from projections.report import Report


def add_rename(noun: Noun, kind: str) -> None:
    @noun.change("rename")
    def rename(
        desk: Desk,
        old: Annotated[str, Argument(metavar="OLD", autocompletion=names_of(kind))],
        new: Annotated[str, Argument(metavar="NEW")],
    ) -> Report:
        """Change a name. Earlier entries keep the name of their day."""
        from ledger.world.renaming import Rename

        return desk.do(Rename(desk.find(old, kind), new))
