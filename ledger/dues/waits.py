"""G3: one entry can let many days pass, and what falls due in it belongs to its own day."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from ledger.dues.due import Due, Reminder
from ledger.dues.schedules import Schedule
from ledger.engine.timeline import Timeline
from ledger.engine.view import View
from ledger.journal.encoding import decode, encode
from ledger.journal.row import EventRow
from ledger.world.calendar import Calendar

TURNED = "calendar.turned"


def end_of_day(view: View, number: int, day: int) -> View:
    """The campaign at the end of a day that passed within entry `number`. Its last entry is the one before."""
    timeline = Timeline(view.timeline.store, at=number - 1)

    def is_by_then(event: EventRow) -> bool:
        return event.topic != TURNED or decode(event.state)["day"] <= day

    events = list(takewhile(is_by_then, view.entry(number).events))
    calendar = Calendar.blank().id
    version = timeline.loader.load(calendar).version + sum(event.topic == TURNED for event in events)
    events.append(EventRow(calendar, version + 1, TURNED, encode({"day": day})))
    timeline.go_partway([*events, *_missing_reminders(timeline, events)])
    return View(timeline)


def _missing_reminders(timeline: Timeline, events: Iterable[EventRow]) -> Iterator[EventRow]:
    """A wait sets no reminder for a payment that it goes on to make."""
    written, next_days = set(), {}
    for event in events:
        written.add(event.originator_id)
        if event.topic == "schedule.advanced":
            next_days[event.originator_id] = decode(event.state)["due"]
    for schedule, day in next_days.items():
        reminder = Reminder.blank(Due(day, Schedule.KIND, int(schedule.partition(":")[2])).key).id
        if reminder not in written:
            yield EventRow(reminder, timeline.loader.load(reminder).version + 1, "due.set", encode({}))
