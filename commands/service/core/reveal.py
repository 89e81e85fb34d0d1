"""`reveal`."""

from commands.service.arguments import EntryNumber
from commands.service.context import Context
from commands.service.declaring import Topic, change
from ledger.world.notes import RevealNote
from projections.report import Report

TOPIC = Topic.WORLD


@change()
def reveal(context: Context, entry: EntryNumber) -> Report:
    """Make a secret note public, which proves when it was written. This cannot be undone."""
    return context.do(RevealNote(entry))
