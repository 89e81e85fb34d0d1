"""An earlier entry in full, and what has become of it."""

from typing import NamedTuple

from ledger.amending.amendment import Amendment
from ledger.engine.view import View
from ledger.journal.encoding import Json, decode
from ledger.journal.entry import Entry
from projections.documents.report import Report
from projections.documents.text import columns, plain
from projections.engine.formatting import Formatter
from projections.history.disputes import disputes_over
from projections.history.entries import account_of


class StoredEvent(NamedTuple):
    aggregate: str
    version: int
    topic: str
    data: Json


class AsStored(NamedTuple):
    args: Json
    events: list[StoredEvent]
    secrets: dict[str, str] | None = None


def in_full(view: View, number: int, *, gm: bool, events: bool) -> Report:
    entry = view.entry(number)
    report = account_of(view, entry, gm=gm).add(_as_amended(view, entry, gm=gm))
    stored = [
        StoredEvent(row.originator_id, row.originator_version, row.topic, decode(row.state))
        for row in entry.events
    ]
    secrets = {secret.digest: secret.value for secret in entry.secrets if _is_told(entry, secret.digest)}
    report.add(Report(AsStored(entry.header.args, stored, secrets if gm else None)))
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


def _as_amended(view: View, entry: Entry, *, gm: bool) -> Report:
    amendment = view.load(Amendment, str(entry.number))
    if not amendment.entries:
        return Report()
    text = Formatter.of(view, gm=gm).headline(amendment.applied_to(entry.steps))
    return Report({"amended": plain(text)}, [f"  It now reads: {text}"])
