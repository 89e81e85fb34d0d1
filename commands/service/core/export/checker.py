"""`export checker`."""

from typing import NamedTuple

from commands.service.context import Context
from commands.service.declaring import read
from commands.service.new_files import Replace, Target, draft_of
from projections.checker.page import checker_page
from projections.documents.answer import Answer
from projections.documents.templates import say


class Written(NamedTuple):
    file: str


@read(shared=[])
def checker(context: Context, file: Target, replace: Replace = False) -> Answer:
    """Write a web page with which players check the journal, offline and without Python."""
    with draft_of(file, replace=replace, secret=False) as draft:
        draft.write_bytes(checker_page().encode())
    advice = say("Give it to the players, with the file from `export journal`.")
    return Answer(Written(str(file)), say("The checker is in {:file}. {}", file, advice))
