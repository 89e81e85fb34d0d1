"""The `rename` verb, which every named thing has."""

from typing import Annotated

from commands.service.arguments import named
from commands.service.context import Context
from commands.service.declaring import Group
from commands.service.parameters import Argument
from ledger.world.renaming import Rename
from projections.report import Report


def add_rename(group: Group, kind: str) -> None:
    @group.change("rename")
    def rename(
        context: Context,
        old: Annotated[str, Argument("OLD", named(kind))],
        new: Annotated[str, Argument("NEW")],
    ) -> Report:
        """Change a name. Earlier entries keep the name of their day."""
        return context.do(Rename(old, new))
