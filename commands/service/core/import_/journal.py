"""`import journal`."""

from pathlib import Path
from typing import Annotated, NamedTuple

from commands.service.core._copies import NEW_SEEDS_COME
from commands.service.core._journals import Seals, journal_in
from commands.service.declaring import tool
from commands.service.parameters import Argument
from commands.service.workspace import Workspace
from ledger.errors import BadInput
from ledger.history.copies import restore
from ledger.journal.entry import Head
from ledger.journal.export import GM
from ledger.store.files import mode_like, new_store
from ledger.store.provenance import IMPORT, mark
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.documents.text import counted


class Restored(NamedTuple):
    entries: int
    seal: str


@tool()
def journal(
    workspace: Workspace, file: Annotated[Path, Argument(metavar="FILE")], seal: Seals = None
) -> Answer:
    """Restore a campaign from a journal exported with --gm, into a new file named after it.

    Give -c for another name.
    """
    seals = [Head.from_seal(text) for text in seal or ()]
    with journal_in(file) as reader:
        if reader.cover.copy != GM:
            raise BadInput(
                say(
                    "{:file}, line 1: This is a player's copy, which lacks the secrets that a campaign needs.",
                    file,
                ),
                say("Restore one made with `export journal FILE --gm`. `verify FILE` checks this one."),
            )
        path = workspace.folder.new(file.stem)
        with new_store(path, mode=mode_like(file)) as store:
            verdict = restore(reader, store, seals=seals, progress=workspace.host.progress("Checking"))
            if not verdict.ok:
                raise BadInput(
                    say("{:file}, line {}: {}", file, verdict.line, verdict.problem), "Nothing was restored."
                )
            mark(store, IMPORT)
    head = verdict.head
    lines = [f"Restored {counted(head.number, 'entry', 'entries')}, to the seal {head.seal}", NEW_SEEDS_COME]
    return Answer(Restored(head.number, head.seal), *lines).add(workspace.folder.where_it_is(path))
