"""Threads."""

from collections.abc import Iterator
from itertools import islice

from ledger.dues.due import newest_open
from ledger.dues.threads import Thread
from ledger.engine.view import View
from ledger.journal.entry import Entry
from ledger.world.calendar import today
from ledger.world.names import name_of
from projections.dues import MOST_IN_STATUS, and_more, thread_lines, thread_view, threads_of
from projections.formatting import Phrase
from projections.games import Correction
from projections.quoting import quote
from projections.report import Report
from projections.text import section

PHRASES: dict[str, Phrase] = {
    "thread.added": "Thread {id}[, about {about:names}][, due on day {due}]: {text}",
    "thread.closed": 'Thread {id}, "{text}", is closed[: {how}].',
}


def status(view: View, party: str | None) -> Report:
    """The latest few."""
    latest = list(islice(newest_open(view, Thread), MOST_IN_STATUS + 1))
    shown = [thread_view(view, each) for each in reversed(latest[:MOST_IN_STATUS])]
    lines = [*thread_lines(view, shown), *and_more(latest, "thread")]
    return Report({"threads": shown}, section("Open threads", lines))


def sheet(view: View, ref: str, gm: bool) -> Report:
    found = threads_of(view, ref)
    return Report({"threads": found}, section("Open threads", thread_lines(view, found)))


def loose_ends(view: View, ref: str) -> list[str]:
    return [f"Thread {each.id}: {each.text}" for each in threads_of(view, ref)]


def corrections(view: View, entry: Entry) -> Iterator[Correction]:
    for row, _ in entry.facts("thread.opened", "thread.closed"):
        thread = view.load(Thread, row.originator_id.partition(":")[2])
        if row.topic == "thread.opened":
            command = None if thread.closed_by else f"thread close {thread.number}"
            yield Correction("thread", f"It opened thread {thread.number}: {thread.text}", command)
        else:
            words = [thread.text, *(word for ref in thread.about for word in ("--about", name_of(view, ref)))]
            words += ["--due", f"day:{thread.due}"] if (thread.due or 0) >= today(view) else []
            command = "thread add " + " ".join(map(quote, words))
            yield Correction("thread", f"It closed thread {thread.number}: {thread.text}", command)
