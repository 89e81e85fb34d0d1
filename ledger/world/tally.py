"""Numbers that people type, counted from 1."""

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate, OnUndo
from ledger.engine.decision import Decision
from ledger.errors import BadInput

# G16: a secret one of these has its entry's number, which the public ones pass over.
MAY_BE_SECRET = ("thread",)


class Tally(Aggregate):
    KIND = "tally"
    # Taking the next number does not make an entry depend on the one that took the last.
    ON_UNDO = OnUndo.REVERT_IF_FREE

    def __init__(self) -> None:
        self.last = 0

    @event("Counted", topic="tally.counted")
    def count(self, last: int) -> None:
        self.last = last


def next_number(decision: Decision, of: str) -> int:
    if of in MAY_BE_SECRET and decision.call.in_secret:
        if decision.timeline.hold(f"{of}:{decision.number}").exists:
            raise BadInput(
                f"There is a {of} {decision.number} already, so this entry cannot hold a secret one."
            )
        return decision.number
    tally = decision.rely_on(Tally, of)
    number = tally.last + 1
    while of in MAY_BE_SECRET and _is_secret_entry(decision, number):
        number += 1
    tally.count(number)
    return number


def _is_secret_entry(decision: Decision, number: int) -> bool:
    return decision.has_played("prep") and decision.timeline.hold(f"prep:{number}").exists
