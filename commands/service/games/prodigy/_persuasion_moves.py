"""Persuasions in progress."""

from collections.abc import Iterator

from commands.service.context import Context
from commands.service.games.prodigy._attempt_moves import advice, all_moves, next_in
from commands.service.games.prodigy._progress import in_progress
from commands.service.moves import USUAL, Hint, Move
from ledger.consequences.consequence import pending
from ledger.engine.view import View
from ledger.games.prodigy.cardplay.attempt import Attempt
from ledger.games.prodigy.persuasion.results import after_spades
from ledger.money.purse import balance_of
from ledger.registry import part_of
from ledger.world.calendar import today
from ledger.world.names import Named
from ledger.world.settings import setting
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.engine.formatting import Formatter
from projections.games.prodigy.cardplay import open_attempts
from projections.games.prodigy.persuasion import PART, involving, persuasion_report


def moves(context: Context) -> Iterator[Move]:
    view = context.view
    for attempt in open_attempts(view, PART):
        yield from all_moves(view, attempt, after_spades(setting(view, "persuasion.spades")))
    yield from _debts(view)


def _debts(view: View) -> Iterator[Move]:
    """P11: what an attempt has left owing is paid or refused, whatever has been played since."""
    formatter = Formatter.of(view)
    for debt in pending(view, today(view)):
        if not debt.owed or view.load(Named, debt.who).retired:
            continue
        header = view.entry(debt.entry).header
        if part_of(view.entry(header.within or debt.entry).header.action) != PART:
            continue
        values = {"who": debt.who, "other": debt.other, "owed": debt.owed}
        owed = formatter.fill("{owed:money}[ to {other:name}]", values)
        if balance_of(view, debt.who) >= debt.owed:
            yield Move("consequence pay", say("Pay {}", owed), {"id": debt.number}, prompt=None, rank=USUAL)
        instead = debt.terms.get("if_refused")
        yield Move(
            "consequence refuse",
            say("Refuse to pay {}", owed),
            {"id": debt.number},
            prompt=None,
            rank=USUAL,
            about=say("It becomes {}.", formatter.terms(instead)) if instead else "",
        )


def hints(context: Context) -> Iterator[Hint]:
    return advice(context, open_attempts(context.view, PART))


def with_next_moves(context: Context, attempt: Attempt) -> Answer:
    """The persuasion, and what this actor can do next in it."""
    return persuasion_report(context.view, attempt, next_in(context, attempt), gm=context.gm)


def status(context: Context) -> Answer:
    return in_progress(with_next_moves(context, attempt) for attempt in open_attempts(context.view, PART))


def sheet(context: Context, ref: str) -> Answer:
    return in_progress(with_next_moves(context, attempt) for attempt in involving(context.view, ref))
