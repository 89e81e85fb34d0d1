"""Something that play has set in motion and that has not yet come to pass."""

from collections.abc import Sequence
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.aggregate import FOREVER, Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Remedy
from ledger.journal.encoding import Json
from ledger.money.purse import money
from ledger.values import Inline
from ledger.world.calendar import today
from ledger.world.tally import next_number


class Consequence(Aggregate):
    """Its terms always hold a `kind`, and may hold a `text` and the `card` that caused it.

    With an `amount` it is settled by paying, and `if_refused` holds the terms that it takes on otherwise.
    With `days` it ends by itself. Any other is marked by the GM.
    """

    KIND = "consequence"

    def __init__(self) -> None:
        self.terms: Json = {}
        self.party = ""
        self.who = ""
        self.other: str | None = None
        self.bars: list[str] = []
        self.day = 0
        self.entry = 0
        self.declared = False
        self.paid = 0
        self.closed: str | None = None

    @event("Arose", topic="consequence.arose")
    def arise(
        self,
        terms: Json,
        party: str,
        who: str,
        other: str | None,
        bars: list[str],
        day: int,
        entry: int,
        declared: bool,
    ) -> None:
        self.terms, self.party, self.who, self.other, self.bars = terms, party, who, other, bars
        self.day, self.entry, self.declared = day, entry, declared

    @event("PartPaid", topic="consequence.paid")
    def count_payment(self, amount: int) -> None:
        self.paid += amount

    @event("Became", topic="consequence.became")
    def become(self, terms: Json, day: int) -> None:
        self.terms, self.day = terms, day

    @event("Closed", topic="consequence.closed")
    def close(self, how: str) -> None:
        self.closed = how

    @property
    def number(self) -> int:
        return int(self.key)

    @property
    def owed(self) -> int:
        return int(self.terms["amount"]) - self.paid if "amount" in self.terms else 0

    @property
    def ends_on(self) -> int | None:
        """The first day on which it is over, if it ends by itself."""
        return self.day + int(self.terms["days"]) if "days" in self.terms else None

    def open_until(self) -> int | None:
        if self.closed or not self.terms:
            return None
        return self.ends_on - 1 if self.ends_on else FOREVER

    def is_pending(self, day: int) -> bool:
        return (self.open_until() or 0) >= day


class Arisen(NamedTuple):
    """A new consequence as an outcome gives it, with its terms as they are stored."""

    id: int
    terms: Inline[Json]


def consequence_numbered(view: View, number: int) -> Consequence:
    consequence = view.rely_on(Consequence, str(number))
    if not consequence.terms:
        raise BadInput(f"There is no consequence {number}.", Remedy("consequence.list"))
    return consequence


def pending(view: View, day: int) -> list[Consequence]:
    """Those still to come on this day, oldest first."""
    return sorted(view.open(Consequence, day), key=lambda consequence: consequence.number)


def bring_about(
    decision: Decision, terms: Json, who: str, other: str | None = None, bars: Sequence[str] = ()
) -> Consequence:
    """Start a consequence for `who`. `other` is whom it comes from, and so whom a debt is paid to."""
    consequence = decision.rely_on(Consequence, str(next_number(decision, "consequence")))
    consequence.arise(
        terms, decision.party, who, other, list(bars), today(decision), decision.number, decision.declared
    )
    return consequence


def way_out(view: View, consequence: Consequence) -> Remedy:
    """What must happen for a pending consequence to have occurred."""
    number, kind = consequence.number, consequence.terms["kind"]
    if consequence.owed:
        return Remedy("consequence.settle", id=number, kind=kind, owed=money(view, consequence.owed))
    if ends_on := consequence.ends_on:
        return Remedy("consequence.wait_out", kind=kind, ends_on=ends_on, days=ends_on - today(view))
    return Remedy("consequence.mark", id=number, kind="story event" if kind == "story" else kind)
