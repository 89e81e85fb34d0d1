"""A claim that an entry is wrong, and the GM's ruling. Neither changes anything, and neither can be undone."""

from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.action import Action, action
from ledger.engine.aggregate import FOREVER, Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy
from ledger.world.tally import next_number

OPEN, UPHELD, OVERTURNED = "open", "upheld", "overturned"


class Dispute(Aggregate):
    KIND = "dispute"

    def __init__(self) -> None:
        self.status = ""
        self.entry = 0
        self.claim = ""
        self.by: str | None = None
        self.opened_in = 0
        self.reason: str | None = None
        self.ruled_in: int | None = None

    @event("Opened", topic="dispute.opened")
    def open(self, entry: int, claim: str, opened_in: int, by: str | None = None) -> None:
        self.status, self.entry, self.claim, self.opened_in, self.by = OPEN, entry, claim, opened_in, by

    @event("Ruled", topic="dispute.ruled")
    def rule(self, status: str, reason: str, ruled_in: int) -> None:
        self.status, self.reason, self.ruled_in = status, reason, ruled_in

    def open_until(self) -> int | None:
        return FOREVER if self.status == OPEN else None


class DisputeState(NamedTuple):
    id: int
    disputed: int
    status: str


def dispute_numbered(view: View, number: int) -> Dispute:
    dispute = view.rely_on(Dispute, str(number))
    if not dispute.status:
        raise BadInput(f"There is no dispute {number}.", Remedy("dispute.list"))
    return dispute


@action("dispute.open", permanent=True)
class OpenDispute(Action):
    entry: int
    claim: str
    by: str | None = None

    def perform(self, decision: Decision) -> DisputeState:
        decision.side_with(decision.entry(self.entry).header.party)
        if not self.claim.strip():
            raise BadInput("A dispute needs a claim: what is said to be wrong.")
        number = next_number(decision, "dispute")
        decision.rely_on(Dispute, str(number)).open(self.entry, self.claim, decision.number, self.by)
        decision.announce("dispute.opened", id=number, entry=self.entry, claim=self.claim, by=self.by)
        return DisputeState(number, self.entry, OPEN)


@action("dispute.rule", permanent=True)
class RuleOnDispute(Action):
    number: int
    overturn: bool
    reason: str

    def perform(self, decision: Decision) -> DisputeState:
        dispute = dispute_numbered(decision, self.number)
        if dispute.status != OPEN:
            hint = Remedy("dispute.reopen", entry=dispute.entry)
            raise Refused(
                "G6", f"Dispute {self.number} has been ruled on already.", hint, entry=dispute.ruled_in
            )
        if not self.reason.strip():
            raise BadInput("A ruling needs a reason.")
        decision.side_with(decision.entry(dispute.entry).header.party)
        dispute.rule(OVERTURNED if self.overturn else UPHELD, self.reason, decision.number)
        decision.announce(
            f"dispute.{dispute.status}", "G4", id=self.number, entry=dispute.entry, reason=self.reason
        )
        return DisputeState(self.number, dispute.entry, dispute.status)
