"""Threads."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ledger.dues.due import newest_open, numbered
from ledger.dues.threads import Thread
from ledger.engine.view import View
from ledger.journal.entry import Entry
from ledger.world.calendar import today
from ledger.world.names import name_of
from projections.documents.answer import Answer
from projections.documents.blocks import Items, lined_up, section
from projections.documents.spans import Flag, Suggestion
from projections.documents.templates import button, say, suggestion
from projections.documents.text import Words, listed
from projections.dues.wording import MOST_IN_STATUS, and_more, outlook_of
from projections.engine.formatting import named
from projections.engine.shares import Correction


class ThreadView(NamedTuple):
    id: int
    text: str
    about: Sequence[Words]
    due: int | None
    # open or closed.
    status: str
    how: str
    day: int
    entry: int


def thread_view(view: View, thread: Thread) -> ThreadView:
    about, status = [named(view, ref) for ref in thread.about], "closed" if thread.closed_by else "open"
    return ThreadView(
        thread.number, thread.text, about, thread.due, status, thread.how, thread.day, thread.entry
    )


def threads_of(view: View, ref: str | None = None, *, past: bool = False) -> list[ThreadView]:
    """The open threads about `ref`, or with None all of them. With `past`, the closed ones too."""
    return [
        thread_view(view, each) for each in numbered(view, Thread, past=past) if ref in (None, *each.about)
    ]


def thread_lines(view: View, threads: Iterable[ThreadView]) -> Items:
    def line(thread: ThreadView) -> Words:
        text = say("{:said}[ ({})]", thread.text, thread.about and listed(thread.about))
        outlook = f"closed: {thread.how}" if thread.how else outlook_of(view, thread.status, thread.due)
        close = button("Close", "thread close {}", thread.id) if thread.status == "open" else ""
        return (say("{} [[{}]]", text, outlook) if outlook else text) + close

    return lined_up(((each.id, line(each)) for each in threads), right=[0])


def status(view: View, party: str | None) -> Answer:
    """The latest few."""
    latest = list(islice(newest_open(view, Thread), MOST_IN_STATUS + 1))
    shown = [thread_view(view, each) for each in reversed(latest[:MOST_IN_STATUS])]
    lines = thread_lines(view, shown), and_more(latest, "thread")
    return Answer({"threads": shown}, section("threads", "Open threads", *lines))


def sheet(view: View, ref: str, gm: bool) -> Answer:
    found = threads_of(view, ref)
    return Answer({"threads": found}, section("threads", "Open threads", thread_lines(view, found)))


def loose_ends(view: View, ref: str) -> list[str]:
    return [f"Thread {each.id}: {each.text}" for each in threads_of(view, ref)]


def corrections(view: View, entry: Entry) -> Iterator[Correction]:
    for row, _ in entry.facts("thread.opened", "thread.closed"):
        thread = view.load(Thread, row.originator_id.partition(":")[2])
        if row.topic == "thread.opened":
            command = None if thread.closed_by else suggestion("thread close {}", thread.number)
            yield Correction("thread", f"It opened thread {thread.number}: {thread.text}", command)
        else:
            about = tuple(Flag("--about", name_of(view, ref)) for ref in thread.about)
            command = Suggestion("thread add", (thread.text,), about)
            command = command.given("--due", (thread.due or 0) >= today(view) and f"day:{thread.due}")
            yield Correction("thread", f"It closed thread {thread.number}: {thread.text}", command)
