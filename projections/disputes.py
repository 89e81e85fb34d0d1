"""Disputes, and how they ended."""

from collections.abc import Iterable

from ledger.engine.view import View
from ledger.history.disputes import OPEN, Dispute
from ledger.journal.encoding import Json
from ledger.world.calendar import today
from projections.report import Report
from projections.text import section


def _data(dispute: Dispute) -> Json:
    return {"id": int(dispute.key), **dispute.state()}


def _line(dispute: Dispute) -> str:
    outcome = (
        "Open."
        if dispute.status == OPEN
        else f"{dispute.status.capitalize()} in entry {dispute.ruled_in}: {dispute.reason}"
    )
    source = f", from {dispute.by}" if dispute.by else ""
    return f'Dispute {dispute.key}, over entry {dispute.entry}{source}: "{dispute.claim}" {outcome}'


def listing(disputes: Iterable[Dispute]) -> Report:
    found = sorted(disputes, key=lambda dispute: int(dispute.key))
    return Report({"disputes": [_data(dispute) for dispute in found]}, map(_line, found))


def disputes_over(view: View, number: int) -> Report:
    found = listing(dispute for dispute in view.all(Dispute) if dispute.entry == number)
    return Report(found.data, (f"  {line}" for line in found.lines))


def open_disputes(view: View) -> Report:
    found = listing(view.open(Dispute, today(view)))
    return Report(found.data, section("Open disputes", found.lines))
