"""Scheduled payments."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.dues.due import numbered
from ledger.dues.schedules import Schedule
from ledger.engine.view import View
from ledger.journal.entry import Entry
from ledger.world.calendar import today
from projections.documents.answer import Answer
from projections.documents.blocks import Items, lined_up, section
from projections.documents.templates import say, suggestion
from projections.documents.text import Words
from projections.dues.phrases import how_often
from projections.dues.wording import for_purpose, noted, when
from projections.engine.formatting import named, priced
from projections.engine.shares import Correction


class ScheduleView(NamedTuple):
    id: int
    payer: Words
    payee: Words
    amount: int
    purpose: str
    every: int
    unit: str
    # The day of the next payment.
    due: int | None
    # running or stopped.
    status: str
    entry: int


def schedule_view(view: View, each: Schedule) -> ScheduleView:
    due, status = (None, "stopped") if each.stopped_by else (each.due, "running")
    payer, payee = named(view, each.payer), named(view, each.payee)
    return ScheduleView(
        each.number, payer, payee, each.amount, each.purpose, each.every, each.unit, due, status, each.entry
    )


def schedules_of(view: View, ref: str | None = None, *, past: bool = False) -> list[ScheduleView]:
    """The running schedules that `ref` pays or is paid by, or with None all. With `past`, the stopped ones too."""
    found = numbered(view, Schedule, past=past)
    return [schedule_view(view, each) for each in found if ref in (None, each.payer, each.payee)]


def paying(view: View, schedule: ScheduleView) -> Words:
    return say(
        "{} pays {} {}{}",
        schedule.payer,
        schedule.payee,
        priced(view, schedule.amount),
        for_purpose(schedule.purpose),
    )


def schedule_lines(view: View, schedules: Iterable[ScheduleView]) -> Items:
    def line(each: ScheduleView) -> Words:
        outlook = f"next on {when(view, each.due)}" if each.due else each.status
        return noted(say("{}, {}", paying(view, each), how_often(each.every, each.unit)), outlook)

    return lined_up(((each.id, line(each)) for each in schedules), right=[0])


def sheet(view: View, ref: str, gm: bool) -> Answer:
    found = schedules_of(view, ref)
    return Answer(
        {"schedules": found}, section("payments", "Scheduled payments", schedule_lines(view, found))
    )


def loose_ends(view: View, ref: str) -> list[Words]:
    return [
        say(
            "{}, {}: end it with `schedule stop {}`.",
            paying(view, each),
            how_often(each.every, each.unit),
            each.id,
        )
        for each in schedules_of(view, ref)
    ]


def corrections(view: View, entry: Entry) -> Iterator[Correction]:
    for row, _ in entry.facts("schedule.began", "schedule.stopped"):
        schedule = view.load(Schedule, row.originator_id.partition(":")[2])
        each = schedule_view(view, schedule)
        if row.topic == "schedule.began":
            command = suggestion("schedule stop {}", each.id) if each.due else None
            yield Correction(
                "schedule", say("It began schedule {}: {}.", each.id, paying(view, each)), command
            )
        else:
            sides = (each.payer, each.payee, priced(view, each.amount))
            command = suggestion('schedule add {} {} {} --every "{} {}s"', *sides, each.every, each.unit)
            command = command.given("--for", each.purpose)
            command = command.given("--first", schedule.due >= today(view) and f"day:{schedule.due}")
            yield Correction(
                "schedule", say("It stopped schedule {}: {}.", each.id, paying(view, each)), command
            )
