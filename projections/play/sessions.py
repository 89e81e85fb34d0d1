"""The list of game sessions."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.world.session import Session
from projections.documents.answer import Answer
from projections.documents.blocks import either, lined_up
from projections.documents.text import Words
from projections.engine.formatting import named


class SessionSummary(NamedTuple):
    session: int
    party: Words
    title: str
    first_entry: int | None
    last_entry: int | None


def sessions(view: View, party: str | None) -> Answer:
    found = [
        SessionSummary(int(each.key), named(view, each.party), each.title, each.first_entry, each.last_entry)
        for each in sorted(view.all(Session), key=lambda each: int(each.key))
        if party in (None, each.party)
    ]
    rows = (
        (each.session, each.party, f"entries {each.first_entry} to {each.last_entry or 'now'}", each.title)
        for each in found
    )
    return Answer({"sessions": found}, either(lined_up(rows, right=[0]), "No game sessions yet."))
