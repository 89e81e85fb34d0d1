"""`audit`."""

from commands.service.context import Context
from commands.service.declaring import Topic, any_player, read
from projections.documents.answer import Answer
from projections.history.audit import audit as audit_report

TOPIC = Topic.HISTORY


@read(players=any_player, local=True)
def audit(context: Context) -> Answer:
    """Undone draws, overrules, declarations and the like, and the luck of each player and the GM."""
    return audit_report(context.view, context.host.progress("Checking"), gm=context.gm)
