"""An earlier entry in full, and what has become of it."""

from ledger.engine.view import View
from ledger.journal.encoding import decode
from ledger.journal.entry import Entry
from projections.disputes import disputes_over
from projections.entries import account_of
from projections.report import Report
from projections.text import columns


def in_full(view: View, number: int, *, gm: bool, events: bool) -> Report:
    entry = view.entry(number)
    report = account_of(view, entry, gm=gm)
    report.data["args"] = entry.header.args
    report.data["events"] = [
        {
            "aggregate": row.originator_id,
            "version": row.originator_version,
            "topic": row.topic,
            "data": decode(row.state),
        }
        for row in entry.events
    ]
    if gm:
        report.data["secrets"] = {
            secret.digest: secret.value for secret in entry.secrets if _is_told(entry, secret.digest)
        }
    if events:
        rows = (
            (f"{row.originator_id} v{row.originator_version}", row.topic, row.state.decode())
            for row in entry.events
        )
        report.say("", *columns(rows, indent="  "), f"  Hash: {entry.hash}")
    report.add(disputes_over(view, number))
    if entry.header.within:
        report.say(
            f"`campaign replay {number}` tells the whole of what began at entry {entry.header.within}."
        )
    return report


def _is_told(entry: Entry, digest: str) -> bool:
    """Cards and notes are in the steps. Seeds are not, and no screen has a use for them."""
    return digest in str(entry.steps)
