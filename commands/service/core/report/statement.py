"""`report statement`."""

from commands.service.core.report._subject import Subject, Undone, subject_of
from commands.service.reports import report_command
from projections.documents.answer import Answer
from projections.money import reports
from projections.reports.scope import Scope


@report_command
def statement(scope: Scope, name: Subject = None, undone: Undone = False) -> Answer:
    """The payments of a character, account or faction, with a running balance."""
    return reports.statement(scope, subject_of(scope, name), undone=undone)
