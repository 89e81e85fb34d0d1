"""An earlier entry in full, and what has become of it."""

from typing import NamedTuple

from ledger.amending.amendment import Amendment
from ledger.engine.action import HIDDEN
from ledger.engine.view import View
from ledger.journal.encoding import Json, decode, encode
from ledger.journal.entry import Entry
from ledger.world.wording import Wordings
from projections.documents.answer import Answer
from projections.documents.blocks import apart, lined_up, under
from projections.documents.templates import say
from projections.documents.text import plain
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


def in_full(view: View, number: int, *, gm: bool, events: bool) -> Answer:
    entry = view.entry(number)
    report = account_of(view, entry, gm=gm).add(_as_amended(view, entry, gm=gm))
    wordings = Wordings.of(view, gm=gm)
    scrubbed = wordings.scrubbed
    args = scrubbed(entry.header.args)
    if entry.header.action in ("note.write", "amend.entry") and "words" in args:
        args = args | wordings.spelled_out({"words": args["words"][HIDDEN]})
    stored = [
        StoredEvent(row.originator_id, row.originator_version, row.topic, scrubbed(decode(row.state)))
        for row in entry.events
    ]
    secrets = {secret.digest: secret.value for secret in entry.secrets if _is_told(entry, secret.digest)}
    report.add(Answer(AsStored(args, stored, secrets if gm else None)))
    if events:
        rows = (
            (f"{each.aggregate} v{each.version}", each.topic, encode(each.data).decode()) for each in stored
        )
        report.say(apart(under(lined_up(rows), f"Hash: {entry.hash}")))
    report.add(disputes_over(view, number))
    if entry.header.within:
        report.say(
            say("`replay {}` tells the whole of what began at entry {:entry}.", number, entry.header.within)
        )
    return report


def _is_told(entry: Entry, digest: str) -> bool:
    """Cards and notes are in the steps. Seeds are not, and no screen has a use for them."""
    return digest in str(entry.steps)


def _as_amended(view: View, entry: Entry, *, gm: bool) -> Answer:
    amendment = view.load(Amendment, str(entry.number))
    if not amendment.entries:
        return Answer()
    text = Formatter.of(view, gm=gm).headline(amendment.applied_to(entry.steps))
    return Answer({"amended": plain(text)}, under(say("It now reads: {}", text)))
