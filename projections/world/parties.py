"""Each party: who is in it, where it is, and its game session."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.money.purse import money
from ledger.world.names import everyone, name_of
from ledger.world.parties import Sitting
from ledger.world.session import Session
from ledger.world.sheet import members
from ledger.world.travel import Place, place_of
from projections.documents.report import Report
from projections.documents.text import listed


class PartySummary(NamedTuple):
    name: str
    members: list[str]
    place: str | None
    day_rate: int | None
    session: int | None
    last_session: int | None


def party_summary(view: View, party: str) -> PartySummary:
    place, sitting = place_of(view, party), view.load(Sitting, party)
    return PartySummary(
        name=name_of(view, party),
        members=[name_of(view, pc) for pc in members(view, party)],
        place=place and name_of(view, place),
        day_rate=view.load(Place, place).day_rate if place else None,
        session=sitting.session,
        last_session=sitting.last,
    )


def party_line(view: View, party: PartySummary) -> str:
    line = f"{party.name}: {listed(party.members)}"
    line += f", in {party.place}" if party.place else ""
    line += f" (day rate {money(view, party.day_rate)})." if party.day_rate else "."
    if number := party.last_session:
        title = view.load(Session, str(number)).title
        line += f' Game session {number}, "{title}",' if title else f" Game session {number}"
        line += " is under way." if party.session else " has ended."
    return line


def parties(view: View) -> Report:
    found = [party_summary(view, party.key) for party in everyone(view, "party")]
    return Report({"parties": found}, [party_line(view, party) for party in found])
