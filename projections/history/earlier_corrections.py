"""Telling whoever corrects an entry that it has been corrected before, so that nothing is put right twice."""

from ledger.amending.amendment import Amendment
from ledger.engine.view import View
from ledger.history.undo import corrections_of
from ledger.journal.entry import Entry
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.engine.formatting import Formatter

MOST_TOLD = 3


def earlier_corrections(view: View, entry: Entry, *, gm: bool) -> Answer:
    corrected, formatter = entry.header.corrects or 0, Formatter.of(view, gm=gm)
    # Amending a schedule amends its payments too.
    earlier = sorted(
        {*corrections_of(view, corrected), *view.load(Amendment, str(corrected)).entries} - {entry.number}
    )
    if not earlier:
        return Answer()
    told = (
        say("Entry {:entry} has corrected it before: {}", each.number, formatter.headline(each.steps))
        for each in view.entries(earlier[-MOST_TOLD:])
    )
    return Answer({"corrected_before": earlier}).note(*told)
