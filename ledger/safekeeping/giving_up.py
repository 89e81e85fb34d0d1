"""The entry that ends a restore. It changes the seeds, and lists what was given up so that no computer asks again."""

from collections.abc import Iterator, Set
from contextlib import closing, suppress
from typing import NamedTuple

from ledger.campaign import StoredCampaign
from ledger.engine.decision import Call
from ledger.journal.entry import Entry, Head
from ledger.play.recovery import Recover
from ledger.store.files import glance_at
from ledger.store.lineage import given_up_in, last_shared, short
from ledger.store.location import Location
from ledger.store.partings import remembered_side
from ledger.store.provenance import unmark
from ledger.store.store import Store
from ledger.store.watch import UNREADABLE, Watch


class Lost(NamedTuple):
    """A side's entries after the last that it shares with the side that is chosen."""

    after: int
    heads: list[Head]
    # Whether it is the campaign that a backup replaces.
    is_replaced: bool = False


def other_sides(location: Location, chosen: Store, replaced: Lost | None = None) -> list[Lost]:
    """What is given up by playing on from `chosen`. A side that is part of another, or was given up before, is left out."""
    sides = [each for each in (replaced, *_lacked(Watch(location, chosen))) if each and each.heads]
    known, found = given_up_in(chosen), []
    for side in sorted(sides, key=lambda each: -each.heads[-1].number):
        if short(side.heads[-1]) not in known:
            found.append(side)
            known.update(map(short, side.heads))
    return found


def record_recovery(
    chosen: Store, how: str, sides: list[Lost], author: str, earlier: Set[str] = frozenset()
) -> Entry:
    """`earlier` is what the campaign that is replaced had given up, which would otherwise be forgotten with it."""
    lost = {short(head) for side in sides for head in side.heads} | earlier
    told = tuple((side.after, side.heads[-1].seal) for side in sides)
    with StoredCampaign(chosen).changing() as work:
        unmark(chosen)
        return work.perform(Recover(how, told, tuple(sorted(lost - given_up_in(chosen)))), Call(author)).entry


def _lacked(watch: Watch) -> Iterator[Lost]:
    for side in watch.lacked():
        if side.file is None:
            yield Lost(*remembered_side(watch))
            continue
        with suppress(*UNREADABLE), closing(glance_at(side.file)) as other:
            after = last_shared(watch.store, other)
            yield Lost(after, other.heads(after + 1))
