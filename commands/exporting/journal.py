"""`export journal`."""

from commands.exporting import exporting
from commands.framework.dispatch import reading_desk
from commands.framework.files import existing_file
from commands.framework.new_files import Replace, Target, draft_of
from commands.framework.output import with_progress
from commands.framework.verbs import Request
from ledger.history.copies import export
from ledger.journal.export import GM, PLAYER
from ledger.typed import quote
from projections.report import Report
from projections.text import counted


@exporting.tool("journal", "at")
def journal(request: Request, file: Target, replace: Replace = False) -> Report:
    """The whole record as JSON Lines: the players' copy, or with --gm every secret too."""
    with (
        reading_desk(existing_file(request.file), request.shared) as context,
        draft_of(file, replace=replace, secret=context.gm) as draft,
    ):
        head = context.view.head
        with draft.open("wb") as out:
            out.writelines(
                export(
                    context.view.timeline.store,
                    head,
                    gm=context.gm,
                    progress=lambda entries, count: with_progress(entries, count, "Writing"),
                )
            )
        what = (
            "with every secret: keep it from the players"
            if context.gm
            else "with no secret that is still kept"
        )
        lines = [
            f"Wrote {counted(head.number, 'entry', 'entries')} to {file}, {what}.",
            f"Check it with `campaign verify {quote(str(file))}`.",
        ]
        return context.sealed(
            Report({"file": str(file), "copy": GM if context.gm else PLAYER, "entries": head.number}, lines)
        )
