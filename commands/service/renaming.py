"""The `rename` verb, which every named thing has."""

from typing import Annotated

from commands.service.arguments import named
from commands.service.catalogue import words_after
from commands.service.context import Context
from commands.service.declaring import Group
from commands.service.parameters import Argument
from ledger.errors import Remedies
from ledger.world.renaming import Rename
from projections.documents.answer import Answer
from projections.documents.spans import Suggestion
from projections.documents.templates import say
from projections.documents.text import Text


def add_rename(group: Group, kind: str) -> None:
    @group.change("rename")
    def rename(
        context: Context,
        old: Annotated[str, Argument("OLD", named(kind))],
        new: Annotated[str, Argument("NEW")],
    ) -> Answer:
        """Change a name. Earlier entries keep the name of their day."""
        return context.do(Rename(old, new))


def _new(kind: str, name: str) -> Text:
    verb = "new" if "new" in words_after((kind,)) else "add"
    return say("If it is a new one, the GM makes it first with {}.", Suggestion(f"{kind} {verb}", (name,)))


REMEDIES: Remedies = {
    "name.new": _new,
}
