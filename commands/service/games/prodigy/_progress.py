"""What is half played, and what comes next."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ledger.journal.encoding import Json
from projections.documents.answer import Answer
from projections.documents.blocks import Block
from projections.documents.spans import Suggestion


class Next(NamedTuple):
    next: list[str]


class InProgress(NamedTuple):
    in_progress: list[Json]


def next_report(prompted: Sequence[Suggestion], *blocks: Block) -> Answer:
    """The prompts for programs, and these lines for people."""
    return Answer(Next([each.line for each in prompted]), *blocks)


def in_progress(reports: Iterable[Answer]) -> Answer:
    """These games, as `status` and a sheet list them."""
    shown = list(reports)
    if not shown:
        # A game that was played and undone must read as one that never was.
        return Answer()
    return Answer(
        InProgress([each.data for each in shown]), *(block for each in shown for block in each.blocks)
    )
