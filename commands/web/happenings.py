"""An entry as the felt shows it: its words, and the cards and dice that it brought."""

from typing import NamedTuple, cast

from commands.service.context import Context
from ledger.cards.pile import Pile
from ledger.chance.seeds import ROLLED
from ledger.engine.view import View
from ledger.journal.encoding import Json, decode
from ledger.journal.entry import Entry
from ledger.world.names import kind_of
from projections.chronicle.layouts import Layouts
from projections.documents.text import Text, join
from projections.engine.formatting import Formatter
from projections.reports.scope import Scope, StepRow

MOST_DICE_SHOWN = 24
MOST_REASONS_SHOWN = 6


class Die(NamedTuple):
    die: str
    face: int


class Happening(NamedTuple):
    entry: int
    text: Text
    # The player, if it came from a seat.
    by: str | None
    # The steps that are not in its line.
    reasons: Text
    dice: list[Die]
    layouts: list[list[Json]]


def happening(context: Context, entry: Entry, *, with_cards: bool) -> Happening:
    throws = (decode(event.state) for event in entry.events if event.topic == ROLLED)
    dice = [Die(throw["die"], face) for throw in throws for face in throw["faces"]]
    moved_cards = any(kind_of(event.originator_id) == Pile.KIND for event in entry.events)
    layouts = cards_of(context, entry) if with_cards and moved_cards and not entry.header.undoes else []
    formatter = Formatter.of(context.view, gm=context.gm)
    reasons = [formatter.tell(step) for step in entry.steps if not step.main]
    by = entry.header.author if entry.header.seat else None
    told = join(" ", reasons[-MOST_REASONS_SHOWN:])
    return Happening(entry.number, formatter.headline(entry.steps), by, told, dice[:MOST_DICE_SHOWN], layouts)


class _Reader(NamedTuple):
    """All that layouts ask of a Scope. A whole one needs the read model, which a change must never wait for."""

    view: View
    formatter: Formatter

    def name_of(self, ref: str) -> str:
        return self.formatter.name_of(ref)


def cards_of(context: Context, entry: Entry) -> list[list[Json]]:
    """The chronicle's layout of each step that has one. A step may draw on earlier ones of its contest."""
    view, within = context.view, entry.header.within
    earlier = sorted(each for each in view.linked("within", within) if each < entry.number) if within else []
    layouts = Layouts(cast(Scope, _Reader(view, Formatter.of(view, gm=context.gm))))

    def laid_out(each: Entry) -> list[list[Json]]:
        header = each.header
        place = each.number, header.day, header.session, header.party, header.within
        return [
            layouts.of(StepRow(*place, step.key, step.rule, step.main, "", step.values))
            for step in each.steps
        ]

    # An undone lead was never answered.
    for each in view.entries(each for each in earlier if view.undone_by(each) is None):
        laid_out(each)
    return list(filter(None, laid_out(entry)))
