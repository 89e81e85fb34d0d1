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
from projections.documents.answer import Answer
from projections.documents.blocks import Block, lined_up, titled, under
from projections.engine.formatting import Formatter

ENTRIES_SHOWN = 5


def parted_report(watch: Watch, sides: Sequence[Side]) -> Answer:
    """Where they parted, the latest entries of each, and the GM's choices."""
    partings = described(watch, sides)
    lines: list[Block] = []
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
    return Answer({"parted": partings}, titled("parted", WAITS_FOR_THE_GM, *lines))


def _latest_of_other(parting: Parting) -> list[Block]:
    if parting.file:
        with suppress(*UNREADABLE), closing(glance_at(Path(parting.file))) as other:
            return _latest(other, parting.after)
    return []


def _latest(store: Store, after: int) -> list[Block]:
    with StoredCampaign(store).reading() as view:
        numbers = range(after + 1, view.head.number + 1)[-ENTRIES_SHOWN:]
        rows = [(each.number, Formatter.of(view).headline(each.steps)) for each in view.entries(numbers)]
    return [under(lined_up(rows, right=[0]))]
