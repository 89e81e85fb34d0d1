"""`note`."""

from typing import Annotated

from commands.service.arguments import named
from commands.service.context import Context
from commands.service.declaring import Topic, any_player, change
from commands.service.notebook import Draft, Notebook
from commands.service.parameters import Argument, Option
from ledger.errors import BadInput, Remedies, Remedy
from ledger.world.names import OWNERS
from projections.documents.answer import Answer
from projections.documents.templates import say

TOPIC = Topic.WORLD
SUBJECT = named(*OWNERS, "item", "clock", "counter", "deck")


def _text_of(words: list[str]) -> str:
    """Other nouns have verbs, so people type one after this too."""
    verb, *rest = words
    if verb.lower() in ("list", "show") and not rest:
        raise BadInput(
            say('`@note` has no verbs, so that would write the note "{}".', verb), Remedy("note.list")
        )
    if verb.lower() in ("add", "new") and len(rest) == 1 and " " in rest[0]:
        raise BadInput(
            say('`@note` has no verbs, so the note would start with "{}".', verb), "Leave that word out."
        )
    return " ".join(words)


@change(players=any_player, secret_by="secret")
def note(
    context: Context,
    words: Annotated[list[str], Argument("TEXT")],
    secret: Annotated[
        bool,
        Option(help="Show it, and whom it is about, only with --gm, until it is revealed.", gm_only=True),
    ] = False,
    about: Annotated[
        list[str] | None, Option(metavar="NAME", type=SUBJECT, help="Whom or what it concerns.")
    ] = None,
    title: Annotated[str, Option(metavar="TEXT", help="What it is called.")] = "",
) -> Answer:
    """Write a note into the record."""
    return Notebook(context).write(Draft(_text_of(words), title, tuple(about or ())), secret=secret).report


REMEDIES: Remedies = {
    "note.list": "`log --kind note` lists the notes.",
}
