"""Who is at the table. Outside a game session, every PC counts as present."""

from collections.abc import Sequence
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.action import Action, action
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy
from ledger.world.names import name_of, require
from ledger.world.parties import Sitting
from ledger.world.sheet import acting_pc, members


class Attendance(Aggregate):
    """Keyed by game session."""

    KIND = "session.attendance"

    def __init__(self) -> None:
        self.absent: list[str] = []
        # Those who were absent at the start and came, and those who went before the end.
        self.late: list[str] = []
        self.early: list[str] = []

    @event("Missed", topic="session.missed")
    def miss(self, pcs: list[str]) -> None:
        self.absent = pcs

    @event("Arrived", topic="session.arrived")
    def arrive(self, pc: str) -> None:
        self.absent.remove(pc)
        if pc in self.early:
            self.early.remove(pc)
        else:
            self.late.append(pc)

    @event("Left", topic="session.left")
    def leave(self, pc: str) -> None:
        self.absent.append(pc)
        self.early.append(pc)


class Present(NamedTuple):
    present: list[str]


def present(view: View, party: str) -> list[str]:
    """G13: the PCs who get an award or a split that names nobody."""
    session = view.load(Sitting, party).session
    absent = view.load(Attendance, str(session)).absent if session else []
    return [pc for pc in members(view, party) if pc not in absent]


def start_without(decision: Decision, session: int, pcs: Sequence[str]) -> None:
    """Record who is absent as a game session starts."""
    for pc in pcs:
        name = require(decision, pc, "pc").name
        if pc not in members(decision, decision.party):
            raise BadInput(f"{name} is not a PC of {name_of(decision, decision.party)}.")
    absent = list(dict.fromkeys(pcs))
    decision.rely_on(Attendance, str(session)).miss(absent)
    decision.announce("session.missed", "G13", pcs=absent)


@action("session.attend")
class Attend(Action):
    """Arriving late, or leaving early."""

    pcs: tuple[str, ...]
    arriving: bool

    def perform(self, decision: Decision) -> Present:
        for pc in self.pcs:
            party = acting_pc(decision, pc).party or decision.party
            session = decision.rely_on(Sitting, party).session
            if session is None:
                raise Refused("G7", "No game session is under way.", Remedy("session.start"))
            attendance = decision.rely_on(Attendance, str(session))
            if (pc in attendance.absent) != self.arriving:
                raise Refused(
                    "G13", f"{name_of(decision, pc)} is {'present' if self.arriving else 'absent'} already."
                )
            if self.arriving:
                attendance.arrive(pc)
            else:
                attendance.leave(pc)
        decision.announce("session.arrived" if self.arriving else "session.left", "G13", pcs=self.pcs)
        return Present([name_of(decision, pc) for pc in present(decision, decision.party)])
