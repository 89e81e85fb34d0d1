"""`report search`."""

from typing import Annotated

from commands.service.parameters import Argument, Option
from commands.service.reports import report_command
from projections.documents.answer import Answer
from projections.history.search import search as search_report
from projections.reports.scope import Scope


@report_command
def search(
    scope: Scope,
    words: Annotated[
        str, Argument("WORDS", help="Each must start a word of the entry, in any order.", joined=" ")
    ],
    last: Annotated[int, Option("--last", "-n", metavar="N", min=1, help="How many to show.")] = 50,
    everything: Annotated[bool, Option("--all", help="Show every match.")] = False,
) -> Answer:
    """Search every step of every entry, in any letter case and with or without accents."""
    return search_report(scope, words, None if everything else last)
