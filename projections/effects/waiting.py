"""Bonuses and bars that are waiting."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.effects.waiting import Waiting, waiting, waiting_for
from ledger.engine.view import View
from ledger.journal.entry import Entry
from ledger.world.names import WORLD, Named, kind_of
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer
from projections.documents.blocks import lined_up
from projections.documents.templates import suggestion
from projections.documents.text import Words
from projections.effects.phrases import effect_text
from projections.engine.formatting import named
from projections.engine.shares import Correction


class WaitingEffect(NamedTuple):
    id: int
    who: Words
    text: str
    # None for a bar.
    amount: int | None
    kind: str
    subject: str
    uses: int | None
    ends_on: int | None
    until: str
    cause: str
    entry: int


def _listed(view: View, effects: Iterable[Waiting]) -> Answer:
    found = [
        WaitingEffect(
            each.number,
            "everyone" if each.holder == WORLD else named(view, each.holder),
            effect_text(each.state()),
            each.amount,
            each.kind,
            each.subject,
            each.uses,
            each.ends_on,
            each.until,
            each.cause,
            each.entry,
        )
        for each in effects
    ]
    rows = ((str(each.id), each.who, each.text, each.cause) for each in found)
    return Answer({"waiting_effects": found}, lined_up(rows, right=[0]))


def listing(view: View, party: str | None) -> Answer:
    """What waits for a party and its members, or for anyone in play."""

    def concerns_the_party(holder: str) -> bool:
        if view.load(Named, holder).retired:
            return False
        return party is None or holder in (WORLD, party) or view.load(Sheet, holder).party == party

    return _listed(view, (each for each in waiting(view) if concerns_the_party(each.holder)))


def _share(found: Answer) -> Answer:
    return found.as_section("effects", "Waiting effects") if found.blocks else Answer()


def status(view: View, party: str | None) -> Answer:
    return _share(listing(view, party))


def sheet(view: View, ref: str, gm: bool) -> Answer:
    """A PC's shows what waits for their party and for everyone too."""
    bearing = (each for each in waiting_for(view, ref) if kind_of(ref) == "pc" or each.holder == ref)
    return _share(_listed(view, bearing))


def corrections(view: View, entry: Entry) -> Iterator[Correction]:
    for each in waiting(view):
        if each.entry == entry.number:
            what = f"Effect {each.number} is still waiting: {effect_text(each.state())}."
            yield Correction("effect", what, suggestion("effect end {}", each.number))
