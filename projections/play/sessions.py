"""The list of game sessions."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.world.names import name_of
from ledger.world.session import Session
from projections.documents.report import Report
from projections.documents.text import columns


class SessionSummary(NamedTuple):
    session: int
    party: str
    title: str
    first_entry: int | None
    last_entry: int | None


def sessions(view: View, party: str | None) -> Report:
    found = [
        SessionSummary(
            int(each.key), name_of(view, each.party), each.title, each.first_entry, each.last_entry
        )
        for each in sorted(view.all(Session), key=lambda each: int(each.key))
        if party in (None, each.party)
    ]
    rows = (
        (each.session, each.party, f"entries {each.first_entry} to {each.last_entry or 'now'}", each.title)
        for each in found
    )
    return Report({"sessions": found}, columns(rows, right=[0]) or ["No game sessions yet."])
