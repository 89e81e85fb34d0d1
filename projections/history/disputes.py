"""Disputes, and how they ended."""

from collections.abc import Iterable
from typing import NamedTuple

from ledger.engine.view import View
from ledger.history.disputes import OPEN, Dispute
from ledger.world.calendar import today
from projections.documents.report import Report
from projections.documents.text import section


class DisputeSummary(NamedTuple):
    id: int
    status: str
    entry: int
    claim: str
    by: str | None
    opened_in: int
    reason: str | None
    ruled_in: int | None


def _line(dispute: DisputeSummary) -> str:
    outcome = (
        "Open."
        if dispute.status == OPEN
        else f"{dispute.status.capitalize()} in entry {dispute.ruled_in}: {dispute.reason}"
    )
    source = f", from {dispute.by}" if dispute.by else ""
    return f'Dispute {dispute.id}, over entry {dispute.entry}{source}: "{dispute.claim}" {outcome}'


def listing(disputes: Iterable[Dispute]) -> Report:
    found = sorted(DisputeSummary(int(dispute.key), **dispute.state()) for dispute in disputes)
    return Report({"disputes": found}, map(_line, found))


def disputes_over(view: View, number: int) -> Report:
    found = listing(dispute for dispute in view.all(Dispute) if dispute.entry == number)
    return Report(found.data, (f"  {line}" for line in found.lines))


def open_disputes(view: View) -> Report:
    found = listing(view.open(Dispute, today(view)))
    return Report(found.data, section("Open disputes", found.lines))
