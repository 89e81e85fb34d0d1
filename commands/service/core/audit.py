"""`audit`."""

from commands.service.context import Context
from commands.service.declaring import Topic, any_player, read
from projections.audit import audit as audit_report
from projections.report import Report

TOPIC = Topic.HISTORY


@read(players=any_player, local=True)
def audit(context: Context) -> Report:
    """Undone draws, overrules, declarations and the like, and each player's luck."""
    return audit_report(context.view, context.host.progress("Checking"), gm=context.gm)
