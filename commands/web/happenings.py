"""Entries as the screens show them: a line in the log, and the cards and dice that they brought."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from commands.service.context import Context
from ledger.cards.pile import Pile
from ledger.chance.seeds import ROLLED
from ledger.history.undo import is_secret
from ledger.journal.encoding import Json, decode
from ledger.journal.entry import Entry
from ledger.world.names import kind_of
from projections.chronicle.layouts import Layouts
from projections.documents.text import Text, join
from projections.engine.formatting import Formatter
from projections.reports.scope import AMONG, Scope

MOST_DICE_SHOWN = 24
MOST_REASONS_SHOWN = 6


class LogLine(NamedTuple):
    entry: int
    day: int
    text: Text
    # The player, if it came from a seat.
    by: str | None
    undoes: int | None
    # It is a secret, and this viewer cannot read it.
    is_hidden: bool


class Die(NamedTuple):
    die: str
    face: int


class Happening(NamedTuple):
    line: LogLine
    # The steps that are not in its line.
    reasons: Text
    dice: list[Die]
    layouts: list[list[Json]]


def log_line(context: Context, entry: Entry) -> LogLine:
    """With the names of its day."""
    view, header = context.view, entry.header
    then = view if entry.number == view.head.number else view.as_of(entry.number)
    text = Formatter.of(then, gm=context.gm).headline(entry.steps)
    by, is_hidden = header.author if header.seat else None, not context.gm and is_secret(then, entry)
    return LogLine(entry.number, header.day, text, by, header.undoes, is_hidden)


def happening(context: Context, entry: Entry, line: LogLine) -> Happening:
    throws = (decode(event.state) for event in entry.events if event.topic == ROLLED)
    dice = [Die(throw["die"], face) for throw in throws for face in throw["faces"]]
    moved_cards = any(kind_of(event.originator_id) == Pile.KIND for event in entry.events)
    layouts = cards_of(context, entry) if moved_cards and not entry.header.undoes else []
    formatter = Formatter.of(context.view, gm=context.gm)
    reasons = [formatter.tell(step) for step in entry.steps if not step.main]
    return Happening(line, join(" ", reasons[-MOST_REASONS_SHOWN:]), dice[:MOST_DICE_SHOWN], layouts)


def cards_of(context: Context, entry: Entry) -> list[list[Json]]:
    """The chronicle's layout of each step that has one. A step may draw on earlier ones of its contest."""
    within = entry.header.within
    earlier: Sequence[int] = list(context.view.linked("within", within)) if within else []
    numbers = sorted({entry.number, *(each for each in earlier if each < entry.number)})
    scope = Scope(context.view, context.model, gm=context.gm)
    layouts = Layouts(scope)
    laid_out = [(step.entry, layouts.of(step)) for step in scope.steps_where(AMONG, json.dumps(numbers))]
    return [layout for number, layout in laid_out if layout and number == entry.number]
