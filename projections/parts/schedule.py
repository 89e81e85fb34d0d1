"""Scheduled payments."""

from collections.abc import Iterator

from ledger.dues.schedules import Schedule
from ledger.engine.view import View
from ledger.journal.encoding import Json
from ledger.journal.entry import Entry
from ledger.money.purse import money
from ledger.world.calendar import today
from projections.dues import how_often, paying, schedule_lines, schedule_view, schedules_of
from projections.formatting import Formatter, Phrase
from projections.games import Correction
from projections.quoting import quote
from projections.report import Report
from projections.text import section


def _added(formatter: Formatter, values: Json) -> str:
    return formatter.fill(
        "Schedule {id}: {payer:name} is to pay {payee:name} {amount:money}[ for {purpose}] {often}, from day {due}.",
        values | {"often": how_often(values["every"], values["unit"])},
    )


PHRASES: dict[str, Phrase] = {
    "schedule.added": _added,
    "schedule.stopped": "{payer:name} stops paying {payee:name} {amount:money}[ for {about}] (schedule {id})[: {why}].",
}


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
