"""What is left hanging, as lines for a recap."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from ledger.dues.due import newest_open
from ledger.dues.threads import Thread
from ledger.engine.view import View
from ledger.journal.encoding import Json
from ledger.secrets.overlay import in_the_open
from projections.counters.counters import clock_faces
from projections.documents.templates import say
from projections.documents.text import Words
from projections.dues.debts import debts_of, owing
from projections.dues.wording import when
from projections.recap.narration import sentence

MOST_OF_A_KIND = 6


def with_due(view: View, text: Words, day: int | None) -> Words:
    """Such as "Vane owes Widow 2gp. Due on day 10, in 2 days."."""
    return say("{} Due on {}.", sentence(text), when(view, day)) if day else sentence(text)


def _debts(view: View) -> Iterator[Words]:
    """The latest first. Those that differ only in amount, such as unpaid rents, are added up."""
    alike = defaultdict(list)
    for each in reversed(debts_of(view)):
        alike[each.debtor, each.creditor, each.purpose, each.due].append(each)
    for first, *rest in alike.values():
        amount = first.amount + sum(each.amount for each in rest)
        yield with_due(view, owing(view, first._replace(amount=amount, original=amount)), first.due)


def still_open(view: View) -> list[Json]:
    """The latest few threads, debts and running clocks. A recap is for reading out, so none is secret."""
    view = in_the_open(view)
    threads, debts, clocks = [], [], []
    if view.has_played("thread"):
        latest = islice(newest_open(view, Thread), MOST_OF_A_KIND + 1)
        threads = [with_due(view, each.text, each.due) for each in latest]
    if view.has_played("debt"):
        debts = list(_debts(view))
    if view.has_played("counter"):
        running = [face for face in reversed(clock_faces(view)) if not face.full]
        clocks = [f'The clock "{face.name}" stands at {face.filled} of {face.size}.' for face in running]
    rows = []
    for kind, newest_first in (("thread", threads), ("debt", debts), ("clock", clocks)):
        rows += [{"kind": kind, "text": text} for text in reversed(newest_first[:MOST_OF_A_KIND])]
        if len(newest_first) > MOST_OF_A_KIND:
            rows.append({"kind": kind, "text": f"There are older {kind}s too."})
    return rows
