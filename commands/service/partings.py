"""Telling that the campaign and another copy of it have parted. Only what is public is shown of either."""

from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from commands.service.notices import WAITS_FOR_THE_GM
from commands.service.suggestions import remedy_text
from ledger.campaign import StoredCampaign
from ledger.store.files import glance_at
from ledger.store.partings import Parting, described, remedies, sentences
from ledger.store.store import Store
from ledger.store.watch import UNREADABLE, Side, Watch
from projections.documents.report import Report
from projections.documents.text import columns, heading
from projections.engine.formatting import Formatter

ENTRIES_SHOWN = 5


def parted_report(watch: Watch, sides: Sequence[Side]) -> Report:
    """Where they parted, the latest entries of each, and the GM's choices."""
    partings, lines = described(watch, sides), []
    for parting in partings:
        cause, ours, theirs, *more = sentences(parting)
        lines += [
            cause,
            ours,
            *_latest(watch.store, parting.after),
            theirs,
            *_latest_of_other(parting),
            *more,
        ]
    lines += map(remedy_text, remedies(partings))
    return Report({"parted": partings}, [heading(WAITS_FOR_THE_GM), *(f"  {line}" for line in lines), ""])


def _latest_of_other(parting: Parting) -> list[str]:
    if parting.file:
        with suppress(*UNREADABLE), closing(glance_at(Path(parting.file))) as other:
            return _latest(other, parting.after)
    return []


def _latest(store: Store, after: int) -> list[str]:
    with StoredCampaign(store).reading() as view:
        numbers = range(after + 1, view.head.number + 1)[-ENTRIES_SHOWN:]
        rows = [(each.number, Formatter.of(view).headline(each.steps)) for each in view.entries(numbers)]
    return columns(rows, right=[0], indent="  ")
