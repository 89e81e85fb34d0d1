"""The `rename` verb, which every named thing has, and the verbs for putting one away."""

from typing import Annotated

from commands.service.arguments import named
from commands.service.catalogue import words_after
from commands.service.context import Context
from commands.service.declaring import Group
from commands.service.parameters import Argument, Option
from ledger.errors import Remedies
from ledger.world.renaming import Rename
from projections.documents.answer import Answer
from projections.documents.spans import Suggestion
from projections.documents.templates import say
from projections.documents.text import Text

PutAwayToo = Annotated[bool, Option("--all", help="Those that are put away too.")]


def add_rename(group: Group, kind: str) -> None:
    @group.change("rename")
    def rename(
        context: Context,
        old: Annotated[str, Argument("OLD", named(kind))],
        new: Annotated[str, Argument("NEW")],
    ) -> Answer:
        """Change a name. Earlier entries keep the name of their day."""
        return context.do(Rename(old, new))


def add_putting_away(group: Group, kind: str) -> None:
    name_of_one = Argument("NAME", named(kind))

    @group.change("retire")
    def retire(context: Context, name: Annotated[str, name_of_one]) -> Answer:
        """Put one away that is done with. It leaves the lists, and stays in the log."""
        # Every named thing's commands load this module, and few of them need this.
        from ledger.play.putting_away import PutAway

        return context.do(PutAway(name))

    @group.change("return")
    def return_(context: Context, name: Annotated[str, name_of_one]) -> Answer:
        """Bring back one that was put away."""
        # As for putting away.
        from ledger.play.putting_away import BringBack

        return context.do(BringBack(name))


def _new(kind: str, name: str) -> Text:
    verb = "new" if "new" in words_after((kind,)) else "add"
    return say("If it is a new one, the GM makes it first with {}.", Suggestion(f"{kind} {verb}", (name,)))


REMEDIES: Remedies = {
    "name.bring_back": lambda kind, name: say(
        "The GM brings it back with {}.", Suggestion(f"{kind} return", (name,))
    ),
    "name.new": _new,
}
