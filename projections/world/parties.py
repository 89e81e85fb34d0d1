"""Each party: who is in it, where it is, and its game session."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.engine.view import View
from ledger.world.names import everyone, in_use
from ledger.world.parties import Sitting
from ledger.world.session import Session
from ledger.world.sheet import members
from ledger.world.travel import Place, place_of
from projections.documents.answer import Answer
from projections.documents.blocks import sentences
from projections.documents.templates import say
from projections.documents.text import Words, listed
from projections.engine.formatting import named, priced


class PartySummary(NamedTuple):
    name: Words
    members: Sequence[Words]
    place: Words | None
    day_rate: int | None
    session: int | None
    last_session: int | None


def party_summary(view: View, party: str) -> PartySummary:
    place, sitting = place_of(view, party), view.load(Sitting, party)
    return PartySummary(
        name=named(view, party),
        members=[named(view, pc) for pc in members(view, party)],
        place=place and named(view, place),
        day_rate=view.load(Place, place).day_rate if place else None,
        session=sitting.session,
        last_session=sitting.last,
    )


def party_line(view: View, party: PartySummary) -> Words:
    line = say("{}: {}", party.name, listed(party.members))
    line += say(", in {}", party.place) if party.place else ""
    line += say(" (day rate {}).", priced(view, party.day_rate)) if party.day_rate else "."
    if number := party.last_session:
        title = view.load(Session, str(number)).title
        line += f' Game session {number}, "{title}",' if title else f" Game session {number}"
        line += " is under way." if party.session else " has ended."
    return line


def parties(view: View, *, put_away: bool = False) -> Answer:
    found = [party_summary(view, party.key) for party in (everyone if put_away else in_use)(view, "party")]
    return Answer({"parties": found}, sentences(party_line(view, party) for party in found))
