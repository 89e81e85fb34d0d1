"""`redact`."""

from commands.service.arguments import EntryNumber, Why
from commands.service.context import Context
from commands.service.declaring import Topic, change
from commands.service.whispering import whispers_of
from ledger.errors import BadInput
from ledger.history.undo import is_secret
from ledger.world.redaction import Redact
from projections.documents.answer import Answer
from projections.documents.templates import say

TOPIC = Topic.HISTORY
STILL_HELD = (
    "Its words were hashed into the record, by an earlier release or a rule file's move. "
    "So the players' journal still holds them, though nothing else shows them."
)


@change(tried_on_secrets=False)
def redact(context: Context, entry: EntryNumber, why: Why = "") -> Answer:
    """Withhold a note's words from the players, everywhere and for good. You can still read them with --gm."""
    recorded = context.view.entry(entry)
    whispers = whispers_of(context.view, entry)
    if is_secret(context.view, recorded) and not whispers:
        raise BadInput(f"Entry {entry} is still secret, so there is nothing to withhold.")
    done = context.perform(Redact(entry, why, whispers))
    if done.outcome.in_journal:
        done.report.note(STILL_HELD)
    return done.report.note(
        say("Copies that you have handed out still have it. You can read it with `show {} --gm`.", entry)
    )
