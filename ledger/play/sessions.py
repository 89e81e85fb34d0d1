"""Game sessions. Each belongs to a party; they are numbered across the campaign."""

from typing import NamedTuple

from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, Refused, Remedy, within
from ledger.play.attendance import start_without
from ledger.play.renewing_seeds import renew_seeds
from ledger.world.names import require, require_in_use
from ledger.world.parties import Sitting
from ledger.world.session import Session
from ledger.world.tally import Tally


class SessionStarted(NamedTuple):
    session: int


class SessionEnded(NamedTuple):
    session: int
    published: list[int]


class SessionTitled(NamedTuple):
    session: int
    title: str


def _entitle(decision: Decision, number: int, title: str) -> None:
    decision.rely_on(Session, str(number)).entitle(title)
    decision.announce("session.titled", session=number, title=title)


@action("session.start")
class StartSession(Action):
    title: str = ""
    number: int | None = None
    absent: tuple[str, ...] = ()

    def perform(self, decision: Decision) -> SessionStarted:
        require_in_use(decision, require(decision, decision.party, "party").key)
        sitting = decision.rely_on(Sitting, decision.party)
        if sitting.session is not None:
            raise Refused(
                "G7",
                f"Game session {sitting.session} has not ended.",
                Remedy("session.end"),
                entry=decision.rely_on(Session, str(sitting.session)).first_entry,
            )
        tally = decision.rely_on(Tally, "session")
        wanted = tally.last + 1 if self.number is None else self.number
        number = within(wanted, tally.last + 1, 1_000_000, "The game session's number")
        tally.count(number)
        sitting.begin(number)
        decision.rely_on(Session, str(number)).start(decision.party, decision.number)
        if self.title:
            decision.rely_on(Session, str(number)).entitle(self.title)
        decision.announce("session.started", session=number, title=self.title)
        if self.absent:
            start_without(decision, number, self.absent)
        return SessionStarted(number)


@action("session.end", permanent=True)
class EndSession(Action):
    title: str = ""

    def perform(self, decision: Decision) -> SessionEnded:
        sitting = decision.rely_on(Sitting, decision.party)
        number = decision.session = sitting.session
        if number is None:
            raise Refused("G7", "No game session is under way.", Remedy("session.start"))
        sitting.rise()
        decision.rely_on(Session, str(number)).end(decision.number)
        decision.announce("session.ended", session=number)
        if self.title:
            _entitle(decision, number, self.title)
        return SessionEnded(number, renew_seeds(decision))


@action("session.title")
class TitleSession(Action):
    title: str
    number: int | None = None

    def perform(self, decision: Decision) -> SessionTitled:
        number = decision.load(Sitting, decision.party).last if self.number is None else self.number
        if number is None:
            raise BadInput("There has been no game session yet.", Remedy("session.start"))
        if not decision.rely_on(Session, str(number)).exists:
            raise BadInput(f"There is no game session {number}.", Remedy("session.list"))
        _entitle(decision, number, self.title)
        return SessionTitled(number, self.title)
