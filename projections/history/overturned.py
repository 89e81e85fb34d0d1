"""Entries that the GM has ruled were wrong, and the later ones that may rest on them."""

from collections import Counter
from itertools import islice
from typing import NamedTuple

from ledger.engine.view import View
from ledger.history.disputes import OVERTURNED, UPHELD, Dispute
from ledger.journal.entry import Entry
from ledger.world.names import PEOPLE, Named, kind_of
from projections.documents.answer import Answer
from projections.documents.blocks import lined_up, section
from projections.documents.templates import say
from projections.documents.text import Words, entry_number, listed
from projections.engine.formatting import Formatter, named

MOST_LATER = 15


class Later(NamedTuple):
    entry: int
    day: int
    text: Words


def overturned(view: View) -> set[int]:
    """The entries whose latest ruling overturns them."""
    ruled = sorted(
        (it for it in view.all(Dispute) if it.status in (OVERTURNED, UPHELD)), key=lambda it: it.ruled_in or 0
    )
    return {entry for entry, status in {it.entry: it.status for it in ruled}.items() if status == OVERTURNED}


def _characters_in(view: View, entry: Entry) -> list[str]:
    """A move in a contest involves whoever began it, too."""
    entries = view.entries({entry.number, entry.header.within or entry.number})
    ids = (
        key for each in entries for key in (*each.header.reads, *(row.originator_id for row in each.events))
    )
    refs = (key.partition(":")[2] for key in ids if kind_of(key) in (Named.KIND, "sheet", "purse"))
    return sorted({ref for ref in refs if kind_of(ref) in PEOPLE})


def later_with_the_same(view: View, number: int) -> Answer:
    """If there are many, those come first that involve the most of its characters, and then the earliest."""
    characters = _characters_in(view, view.entry(number))
    shared = Counter(
        later
        for ref in characters
        for later in {
            it for kind in (Named.KIND, "sheet") for it in view.timeline.touching(f"{kind}:{ref}", number)
        }
    )
    ranked = (view.entry(later) for later in sorted(shared, key=lambda later: (-shared[later], later)))
    live = (it for it in ranked if it.header.undoes is None and view.undone_by(it.number) is None)
    chosen, formatter = list(islice(live, MOST_LATER + 1)), Formatter.of(view)
    found = sorted(
        Later(it.number, it.header.day, formatter.headline(it.steps)) for it in chosen[:MOST_LATER]
    )
    rows = ((entry_number(each.entry), f"day {each.day}", each.text) for each in found)
    names = [named(view, ref) for ref in characters]
    more = say("There are more: `log --about {}`.", names[-1]) if len(chosen) > MOST_LATER else None
    title = say("Later entries with {}, which may rest on it", listed(names))
    return Answer({"later": found}, section("later", title, lined_up(rows, right=[0]), more))
