"""Numbers that people type, counted from 1."""

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate, OnUndo
from ledger.engine.decision import Decision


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
    tally = decision.rely_on(Tally, of)
    tally.count(tally.last + 1)
    return tally.last
