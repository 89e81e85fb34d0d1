"""`report history`."""

from commands.service.core.report._subject import Subject, Undone, subject_of
from commands.service.reports import report_command
from projections.reports import story
from projections.reports.document import Document
from projections.reports.scope import Scope


@report_command
def history(scope: Scope, name: Subject = None, undone: Undone = False) -> Document:
    """Everything that a character, account or faction took part in."""
    return story.history(scope, subject_of(scope, name), undone=undone)
