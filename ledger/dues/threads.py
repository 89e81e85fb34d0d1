"""G14: a thread is an open matter, such as a promise, a mystery or a deadline."""

from typing import NamedTuple

from eventsourcing.domain import event

from ledger.dues.due import check_due, day_of, remind
from ledger.engine.action import Action, action
from ledger.engine.aggregate import FOREVER, Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy
from ledger.journal.encoding import Json
from ledger.world.calendar import Calendar
from ledger.world.names import require
from ledger.world.reckoning import Date
from ledger.world.tally import next_number


class Thread(Aggregate):
    KIND = "thread"

    def __init__(self) -> None:
        self.text = ""
        self.about: list[str] = []
        self.due: int | None = None
        # The date that it is due on, if it was set by one.
        self.date: Json | None = None
        self.day = 0
        self.entry = 0
        # The entry that closed it, and how it ended.
        self.closed_by: int | None = None
        self.how = ""

    @event("Opened", topic="thread.opened")
    def open(self, text: str, about: list[str], due: int | None, day: int, entry: int) -> None:
        self.text, self.about, self.due, self.day, self.entry = text, about, due, day, entry

    @event("Closed", topic="thread.closed")
    def close(self, how: str, entry: int) -> None:
        self.how, self.closed_by = how, entry

    @event("PutOn", topic="thread.dated")
    def put_on(self, due: int | None, date: Json | None) -> None:
        self.due, self.date = due, date

    @event("Reworded", topic="thread.reworded")
    def reword(self, words: str) -> None:
        self.text = words

    @property
    def number(self) -> int:
        return int(self.key)

    def open_until(self) -> int | None:
        return FOREVER if self.entry and not self.closed_by else None


class ThreadChanged(NamedTuple):
    id: int
    text: str


def thread_numbered(view: View, number: int) -> Thread:
    thread = view.rely_on(Thread, str(number))
    if not thread.entry:
        raise BadInput(f"There is no thread {number}.", Remedy("thread.list"))
    return thread


@action("thread.add")
class AddThread(Action):
    text: str
    about: tuple[str, ...] = ()
    due: int | None = None
    # The date that `due` was given as.
    date: Json | None = None
    # The day on which it arose, if it is recorded late.
    day: int | None = None

    def perform(self, decision: Decision) -> ThreadChanged:
        text = self.text.strip()
        if not text:
            raise BadInput("The thread is empty.")
        about = [require(decision, ref).key for ref in dict.fromkeys(self.about)]
        check_due(self.due)
        # A secret thread is opened again whenever it is read, perhaps after today's date has been corrected.
        day = day_of(decision, Date(**self.date)) if self.date and decision.rules >= 2 else None
        due = self.due if day is None else max(day, 1)
        thread = decision.rely_on(Thread, str(next_number(decision, Thread.KIND)))
        thread.open(text, about, due, self.day or decision.load(Calendar).day, decision.number)
        if day is not None:
            thread.put_on(due, self.date)
        remind(decision, Thread.KIND, thread.number, due)
        decision.announce("thread.added", "G14", id=thread.number, text=text, about=about, due=due)
        return ThreadChanged(thread.number, text)


@action("thread.close")
class CloseThread(Action):
    number: int
    how: str = ""

    def perform(self, decision: Decision) -> ThreadChanged:
        thread = thread_numbered(decision, self.number)
        if thread.closed_by:
            raise Refused("G14", f"Thread {self.number} has been closed already.", entry=thread.closed_by)
        thread.close(self.how, decision.number)
        remind(decision, Thread.KIND, self.number, thread.due, is_open=False)
        decision.announce(
            "thread.closed", "G14", id=self.number, text=thread.text, about=thread.about, how=self.how
        )
        return ThreadChanged(self.number, thread.text)
