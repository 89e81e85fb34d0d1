"""Contests in progress."""

from collections.abc import Iterator

from commands.service.context import Context
from commands.service.games.prodigy._attempt_moves import advice, all_moves, next_in
from commands.service.games.prodigy._progress import in_progress
from commands.service.moves import Hint, Move
from ledger.games.prodigy.cardplay.attempt import Attempt
from ledger.games.prodigy.cardplay.results import by_value
from projections.documents.answer import Answer
from projections.games.prodigy.cardplay import open_attempts
from projections.games.prodigy.contest import PART, contest_report


def moves(context: Context) -> Iterator[Move]:
    for attempt in open_attempts(context.view, PART):
        yield from all_moves(context.view, attempt, by_value)


def hints(context: Context) -> Iterator[Hint]:
    return advice(context, open_attempts(context.view, PART))


def with_next_moves(context: Context, attempt: Attempt) -> Answer:
    """The contest, and what this actor can do next in it."""
    return contest_report(context.view, attempt, next_in(context, attempt), gm=context.gm)


def status(context: Context) -> Answer:
    return in_progress(with_next_moves(context, attempt) for attempt in open_attempts(context.view, PART))


def sheet(context: Context, ref: str) -> Answer:
    return in_progress(
        with_next_moves(context, each) for each in open_attempts(context.view, PART) if each.pc == ref
    )
