"""Bonuses and bars that are waiting."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.effects.waiting import Waiting, waiting, waiting_for
from ledger.engine.view import View
from ledger.journal.entry import Entry
from ledger.world.names import WORLD, Named, kind_of, name_of
from ledger.world.sheet import Sheet
from projections.documents.report import Report
from projections.documents.text import columns, section
from projections.effects.phrases import effect_text
from projections.engine.shares import Correction


class WaitingEffect(NamedTuple):
    id: int
    who: str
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


def _listed(view: View, effects: Iterable[Waiting]) -> Report:
    found = [
        WaitingEffect(
            each.number,
            "everyone" if each.holder == WORLD else name_of(view, each.holder),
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
    return Report({"waiting_effects": found}, columns(rows, right=[0]))


def listing(view: View, party: str | None) -> Report:
    """What waits for a party and its members, or for anyone in play."""

    def concerns_the_party(holder: str) -> bool:
        if view.load(Named, holder).retired:
            return False
        return party is None or holder in (WORLD, party) or view.load(Sheet, holder).party == party

    return _listed(view, (each for each in waiting(view) if concerns_the_party(each.holder)))


def _share(found: Report) -> Report:
    return Report(found.data, section("Waiting effects", found.lines)) if found.lines else Report()


def status(view: View, party: str | None) -> Report:
    return _share(listing(view, party))


def sheet(view: View, ref: str, gm: bool) -> Report:
    """A PC's shows what waits for their party and for everyone too."""
    bearing = (each for each in waiting_for(view, ref) if kind_of(ref) == "pc" or each.holder == ref)
    return _share(_listed(view, bearing))


def corrections(view: View, entry: Entry) -> Iterator[Correction]:
    for each in waiting(view):
        if each.entry == entry.number:
            what = f"Effect {each.number} is still waiting: {effect_text(each.state())}."
            yield Correction("effect", what, f"effect end {each.number}")
