"""`export checker`."""

from typing import NamedTuple

from commands.service.context import Context
from commands.service.declaring import read
from commands.service.new_files import Replace, Target, draft_of
from projections.checker.page import checker_page
from projections.documents.report import Report


class Written(NamedTuple):
    file: str


@read(shared=[])
def checker(context: Context, file: Target, replace: Replace = False) -> Report:
    """Write a web page with which players check the journal, offline and without Python."""
    with draft_of(file, replace=replace, secret=False) as draft:
        draft.write_bytes(checker_page().encode())
    advice = "Give it to the players, with the file from `campaign export journal`."
    return Report(Written(str(file)), [f"The checker is in {file}. {advice}"])
