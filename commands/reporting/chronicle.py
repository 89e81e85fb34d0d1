"""The campaign as a web page."""

from commands.framework.context import Context
from commands.framework.new_files import Replace, Target, draft_of
from commands.reporting.declaring import commands, whole_campaign
from projections.report import Report
from projections.text import counted


@commands.read("chronicle")
def chronicle(context: Context, file: Target, replace: Replace = False) -> Report:
    """Write the whole campaign as one HTML file, which works offline and on a phone."""
    from projections.chronicle.page import page

    with draft_of(file, replace=replace, secret=context.gm) as draft:
        draft.write_bytes(page(whole_campaign(context)).encode())
    head = context.view.head
    whose = "It holds the GM's secrets: keep it from the players." if context.gm else "It holds no secret."
    return Report(
        {"file": str(file), "entries": head.number, "seal": head.seal, "gm": context.gm},
        [
            f"The chronicle of {counted(head.number, 'entry', 'entries')} is in {file}. Open it in a browser. {whose}"
        ],
    )
