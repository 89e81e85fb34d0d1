"""Persuasions in progress."""

from collections.abc import Iterator

from commands.service.context import Context
from commands.service.games.prodigy._attempt_moves import all_moves, next_in
from commands.service.games.prodigy._progress import in_progress
from commands.service.moves import Move
from ledger.games.prodigy.cardplay.attempt import Attempt
from ledger.games.prodigy.persuasion.results import after_spades
from ledger.world.settings import setting
from projections.documents.answer import Answer
from projections.games.prodigy.cardplay import open_attempts
from projections.games.prodigy.persuasion import PART, involving, persuasion_report


def moves(context: Context) -> Iterator[Move]:
    view = context.view
    for attempt in open_attempts(view, PART):
        yield from all_moves(view, attempt, after_spades(setting(view, "persuasion.spades")))


def with_next_moves(context: Context, attempt: Attempt) -> Answer:
    """The persuasion, and what this actor can do next in it."""
    return persuasion_report(context.view, attempt, next_in(context, attempt), gm=context.gm)


def status(context: Context) -> Answer:
    return in_progress(with_next_moves(context, attempt) for attempt in open_attempts(context.view, PART))


def sheet(context: Context, ref: str) -> Answer:
    return in_progress(with_next_moves(context, attempt) for attempt in involving(context.view, ref))
