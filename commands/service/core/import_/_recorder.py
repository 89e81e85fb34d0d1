"""Recording a money sheet's rows, and telling what became of them."""

from collections.abc import Sequence
from typing import cast

from commands.formats.money.matching import Comparison, holders_in
from commands.formats.source import Source, numbered, some
from commands.service.context import Context
from ledger.engine.unit_of_work import UnitOfWork
from ledger.errors import LedgerError, Refused
from ledger.history.undo import Undo
from ledger.money.importing import FinishImport, ImportRow
from projections.formatting import Formatter
from projections.report import Report
from projections.text import counted

ROWS_SHOWN = 10


class Recorder:
    def __init__(self, context: Context, source: Source) -> None:
        self.work, self.source, self.host = cast(UnitOfWork, context.view), source, context.host
        # Not `desk.do`, which would put each of many thousands of entries into words.
        self.call = context.call()
        self.added = range(0)
        self.undone: list[int] = []
        self.known = 0
        self.kept_out: list[int] = []
        self.changed: list[int] = []

    def bring_up_to_date(self, found: Comparison, *, update: bool, restore: bool) -> None:
        undone = [row for row, earlier in found.known if earlier.undone]
        self.known = len(found.known) - len(undone)
        wanted = [*found.new, *undone * restore, *(row for row, _ in found.changed if update)]
        self.add(found.in_order(wanted))
        if update:
            self._undo([earlier.entry for _, earlier in found.changed], f"{self.source.name} has changed")
        elif found.changed:
            self.changed = [row.row for row, _ in found.changed]
            pairs = [f"row {row.row} (entry {earlier.entry})" for row, earlier in found.changed]
            self.source.warn(
                f"An amount has changed since it came in, and was left as it was: {some(pairs)}. --update replaces it."
            )
        if undone and not restore:
            self.kept_out = sorted(row.row for row in undone)
            self.source.warn(f"What was undone stays out: {numbered(self.kept_out)}. --restore adds it back.")
        if found.missing:
            entries = numbered(found.missing, "entry", "entries")
            self.source.warn(
                f"The file no longer has what came in as {entries}. If it was wrong, use `campaign undo`."
            )

    def take_back(self, found: Comparison) -> None:
        live = [earlier.entry for _, earlier in (*found.known, *found.changed) if not earlier.undone]
        if not live:
            raise Refused(
                "G6",
                f"No row of {self.source.name} is in the campaign.",
                "Give the options that it came in with.",
            )
        self._undo(live, f"the import of {self.source.name} is taken back")

    def add(self, rows: Sequence[ImportRow]) -> None:
        first = self.work.head.number + 1
        for row in self.host.progress("Importing")(rows, len(rows)):
            try:
                self.work.perform(row, self.call)
            except LedgerError as error:
                if error.rule == "G2":
                    error.hint = 'Record any opening purse with `campaign pay`, or allow the debt with --overrule "REASON".'
                error.advice.append("Nothing from the file was recorded.")
                raise self.source.locate(error, row.row) from None
        self.added = range(first, first + len(rows))
        if rows:
            self.work.perform(
                FinishImport(self.source.name, first, tuple(sorted(holders_in(rows)))), self.call
            )

    def _undo(self, entries: Sequence[int], why: str) -> None:
        self.undone = sorted(entries)
        for entry in self.host.progress("Undoing")(reversed(self.undone), len(entries)):
            with self.source.at(f"undoing entry {entry}"):
                self.work.perform(Undo(entry, why), self.call)

    def report(self, *, dry_run: bool) -> Report:
        added = self.added
        data = {
            "added": len(added),
            "first": added[0] if added and not dry_run else None,
            "last": added[-1] if added and not dry_run else None,
            "known": self.known,
            "undone": self.undone,
            "kept_out": self.kept_out,
            "changed": self.changed,
        }
        report = Report(data)
        if self.known:
            report.say(f"{counted(self.known, 'row')} came in before.")
        if self.undone:
            report.say(f"{'Would undo' if dry_run else 'Undid'} {numbered(self.undone, 'entry', 'entries')}.")
        if not added:
            return report if self.undone else report.say("Nothing is new.")
        if not dry_run:
            entries = f"entries {added[0]} to {added[-1]}" if len(added) > 1 else f"entry {added[0]}"
            return report.say(
                f"Added {counted(len(added), 'row')}, as {entries}. The same command with --undo takes the file back."
            )
        formatter = Formatter.of(self.work)
        shown = (formatter.headline(self.work.entry(number).steps) for number in added[:ROWS_SHOWN])
        report.say(f"Would add {counted(len(added), 'row')}{', starting with' * (len(added) > ROWS_SHOWN)}:")
        return report.say(*(f"  {line}" for line in shown))
