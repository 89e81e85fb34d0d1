"""`note`."""

import os
from pathlib import Path
from typing import Annotated, Any

from commands.service.arguments import named
from commands.service.context import Context
from commands.service.declaring import Topic, any_player, change
from commands.service.host import Host
from commands.service.notebook import Draft, Notebook
from commands.service.parameters import Argument, Option
from commands.service.whispering import ToPlayers, players_named
from ledger.engine.decision import Decision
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
    words: Annotated[
        list[str] | None,
        Argument("TEXT", help="Markdown. `=[[Name]]` says whom or what it is about.", long=True),
    ] = None,
    secret: Annotated[
        bool,
        Option(help="Keep it from the other players, until the GM reveals it."),
    ] = False,
    to: ToPlayers = None,
    about: Annotated[
        list[str] | None, Option(metavar="NAME", type=SUBJECT, help="Whom or what it concerns.")
    ] = None,
    title: Annotated[str, Option(metavar="TEXT", help="What it is called.")] = "",
    file: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Read its text from this file, or with `=-` from standard input.",
            gm_only=True,
        ),
    ] = None,
) -> Answer:
    """Write a note into the record. What is between `=%%` and `=%%` is kept from the players.

    So are `=||spoilers||`, callouts such as `=[!secret]`, and what follows `=GM:`. With no TEXT, it reads what is piped to it.
    """
    if file and not words:
        raise BadInput(say("--file can be used only on the command line."))
    draft = Draft(_text_of(words or [""]), title, tuple(about or ()))
    if (file or draft.text.lstrip().startswith("---")) and not isinstance(context.view, Decision):
        # A note that is typed need not wait for the readers of files.
        from commands.service.note_files import as_a_page

        draft, is_withheld = as_a_page(draft, file, secret=secret or bool(to))
        secret = secret or is_withheld
    players = players_named(context.view, to) if to else ()
    return Notebook(context).write(draft, secret=secret, to=players).report


def _with_its_text(arguments: dict[str, Any], host: Host) -> dict[str, Any]:
    if arguments.get("words") not in (None, [], ["-"]) and not arguments.get("file"):
        typed = " ".join(arguments["words"])
        # `Path.is_file` would fail on words that are too long for a name.
        if typed.lower().endswith((".md", ".markdown", ".txt")) and os.path.isfile(typed):  # noqa: PTH113
            raise BadInput(
                f"That would write only the name of the file {typed}.",
                say("For what is in it: `note --file {}`.", typed),
            )
        return arguments
    # As in `note`.
    from commands.service.note_files import with_its_text

    return with_its_text(arguments, host)


note.read_files = _with_its_text
note.also_secret_by = "to"

REMEDIES: Remedies = {
    "note.list": "`log --kind note` lists the notes.",
}
