"""`report dice`."""

from commands.service.reports import report_command
from projections.chance.reports import dice_report
from projections.documents.answer import Answer
from projections.reports.scope import Scope


@report_command
def dice(scope: Scope) -> Answer:
    """Each player's dice and the GM's, face by face, against what is fair."""
    return dice_report(scope)
