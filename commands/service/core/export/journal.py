"""`export journal`."""

from typing import NamedTuple

from commands.service.context import Context
from commands.service.declaring import read
from commands.service.new_files import Replace, Target, draft_of
from ledger.history.copies import export
from ledger.journal.export import GM, PLAYER
from ledger.world.redaction import still_in_journal
from projections.documents.answer import Answer, warning
from projections.documents.templates import say
from projections.documents.text import listed


class Exported(NamedTuple):
    file: str
    copy: str
    entries: int


@read(shared=["at"])
def journal(context: Context, file: Target, replace: Replace = False) -> Answer:
    """The whole record as JSON Lines: the players' copy, or with --gm every secret too."""
    store, head = context.view.timeline.store, context.view.head
    with draft_of(file, replace=replace, secret=context.gm) as draft, draft.open("wb") as out:
        out.writelines(export(store, head, gm=context.gm, progress=context.host.progress("Writing")))
    what = (
        "with every secret: keep it from the players" if context.gm else "with no secret that is still kept"
    )
    lines = [
        say("Wrote {:#entry/entries} to {:file}, {}.", head.number, file, what),
        say("Check it with `verify {}`.", file),
    ]
    report = Answer(Exported(str(file), GM if context.gm else PLAYER, head.number), *lines)
    if held := not context.gm and still_in_journal(context.view):
        notes = f"{'note of entry' if len(held) == 1 else 'notes of entries'} {listed(map(str, held))}"
        told = f"This journal still holds the words of the redacted {notes}."
        told += " They are hashed into the record, so no copy can leave them out."
        report.add(Answer({"still_held": held})).add(warning(told))
    return context.sealed(report)
