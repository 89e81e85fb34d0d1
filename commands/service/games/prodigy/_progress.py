"""What is half played, and what comes next."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from commands.service.suggestions import Suggestion
from ledger.journal.encoding import Json
from projections.documents.report import Report


class Next(NamedTuple):
    next: list[str]


class InProgress(NamedTuple):
    in_progress: list[Json]


def next_report(prompted: Sequence[Suggestion], *lines: str) -> Report:
    """The prompts for programs, and these lines for people."""
    return Report(Next([str(each) for each in prompted]), lines)


def in_progress(reports: Iterable[Report]) -> Report:
    """These games, as `status` and a sheet list them."""
    shown = list(reports)
    if not shown:
        # A game that was played and undone must read as one that never was.
        return Report()
    return Report(InProgress([each.data for each in shown]), [line for each in shown for line in each.lines])
