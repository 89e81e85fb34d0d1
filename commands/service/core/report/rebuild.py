"""`report rebuild`."""

from typing import NamedTuple

from commands.service.context import Context
from commands.service.declaring import read
from projections.documents.answer import Answer
from projections.documents.text import counted


class Rebuilt(NamedTuple):
    entries: int
    file: str | None


@read(shared=(), local=True)
def rebuild(context: Context) -> Answer:
    """Build the reports' cache again from the journal. This happens by itself whenever it is needed."""
    model = context.model
    if not model.is_new:
        model.rebuild()
    entries, path = context.view.head.number, str(model.path) if model.path else None
    kept = (
        f"It is kept in {path}."
        if path
        else "It cannot be saved beside the campaign, so each command builds its own."
    )
    return Answer(
        Rebuilt(entries, path), f"The cache is rebuilt from {counted(entries, 'entry', 'entries')}. {kept}"
    )
