"""Scheduled payments."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.dues.due import numbered
from ledger.dues.schedules import Schedule
from ledger.engine.view import View
from ledger.journal.entry import Entry
from ledger.money.purse import money
from ledger.world.calendar import today
from ledger.world.names import name_of
from projections.documents.quoting import quote
from projections.documents.report import Report
from projections.documents.text import columns, section
from projections.dues.phrases import how_often
from projections.dues.wording import for_purpose, noted, when
from projections.engine.shares import Correction


class ScheduleView(NamedTuple):
    id: int
    payer: str
    payee: str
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
    payer, payee = name_of(view, each.payer), name_of(view, each.payee)
    return ScheduleView(
        each.number, payer, payee, each.amount, each.purpose, each.every, each.unit, due, status, each.entry
    )


def schedules_of(view: View, ref: str | None = None, *, past: bool = False) -> list[ScheduleView]:
    """The running schedules that `ref` pays or is paid by, or with None all. With `past`, the stopped ones too."""
    found = numbered(view, Schedule, past=past)
    return [schedule_view(view, each) for each in found if ref in (None, each.payer, each.payee)]


def paying(view: View, schedule: ScheduleView) -> str:
    return f"{schedule.payer} pays {schedule.payee} {money(view, schedule.amount)}{for_purpose(schedule.purpose)}"


def schedule_lines(view: View, schedules: Iterable[ScheduleView]) -> list[str]:
    def line(each: ScheduleView) -> str:
        outlook = f"next on {when(view, each.due)}" if each.due else each.status
        return noted(f"{paying(view, each)}, {how_often(each.every, each.unit)}", outlook)

    return columns(((each.id, line(each)) for each in schedules), right=[0])


def sheet(view: View, ref: str, gm: bool) -> Report:
    found = schedules_of(view, ref)
    return Report({"schedules": found}, section("Scheduled payments", schedule_lines(view, found)))


def loose_ends(view: View, ref: str) -> list[str]:
    return [
        f"{paying(view, each)}, {how_often(each.every, each.unit)}: end it with `campaign schedule stop {each.id}`."
        for each in schedules_of(view, ref)
    ]


def corrections(view: View, entry: Entry) -> Iterator[Correction]:
    for row, _ in entry.facts("schedule.began", "schedule.stopped"):
        schedule = view.load(Schedule, row.originator_id.partition(":")[2])
        each = schedule_view(view, schedule)
        if row.topic == "schedule.began":
            command = f"schedule stop {each.id}" if each.due else None
            yield Correction("schedule", f"It began schedule {each.id}: {paying(view, each)}.", command)
        else:
            words = [
                each.payer,
                each.payee,
                money(view, each.amount),
                "--every",
                f"{each.every} {each.unit}s",
            ]
            words += ["--for", each.purpose] if each.purpose else []
            words += ["--first", f"day:{schedule.due}"] if schedule.due >= today(view) else []
            command = "schedule add " + " ".join(map(quote, words))
            yield Correction("schedule", f"It stopped schedule {each.id}: {paying(view, each)}.", command)
