"""Disputes, and how they ended."""

from collections.abc import Iterable
from typing import NamedTuple

from ledger.engine.view import View
from ledger.history.disputes import OPEN, Dispute
from ledger.world.calendar import today
from projections.documents.answer import Answer
from projections.documents.blocks import under
from projections.documents.templates import button, say
from projections.documents.text import Words


class DisputeSummary(NamedTuple):
    id: int
    status: str
    entry: int
    claim: str
    by: str | None
    opened_in: int
    reason: str | None
    ruled_in: int | None


def told(dispute: DisputeSummary) -> Words:
    if dispute.status == OPEN:
        outcome = "Open." + button("Uphold", "dispute rule {} REASON --uphold", dispute.id)
        outcome += button("Overturn", "dispute rule {} REASON --overturn", dispute.id)
    else:
        outcome = say(
            "{} in entry {:entry}: {:said}", dispute.status.capitalize(), dispute.ruled_in, dispute.reason
        )
    source = f", from {dispute.by}" if dispute.by else ""
    return say(
        'Dispute {}, over entry {:entry}{}: "{:said}" {}',
        dispute.id,
        dispute.entry,
        source,
        dispute.claim,
        outcome,
    )


def summaries(disputes: Iterable[Dispute]) -> list[DisputeSummary]:
    return sorted(DisputeSummary(int(dispute.key), **dispute.state()) for dispute in disputes)


def listing(disputes: Iterable[Dispute]) -> Answer:
    found = summaries(disputes)
    return Answer({"disputes": found}, *map(told, found))


def disputes_over(view: View, number: int) -> Answer:
    found = listing(dispute for dispute in view.all(Dispute) if dispute.entry == number)
    return found.shown_as(under(*found.blocks))


def open_disputes(view: View) -> Answer:
    return listing(view.open(Dispute, today(view))).as_section("disputes", "Open disputes")
