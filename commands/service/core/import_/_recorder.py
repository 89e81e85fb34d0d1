"""Recording a money sheet's rows, and telling what became of them."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple, cast

from commands.formats.packed import Packed
from commands.formats.source import Source, numbered, some
from commands.service.context import Context
from commands.service.core.import_._matching import Comparison
from ledger.errors import LedgerError, Refused
from ledger.history.undo import Undo
from ledger.money.importing import FinishImport, ImportRow
from ledger.unit_of_work import UnitOfWork
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.documents.text import counted
from projections.engine.formatting import Formatter

ROWS_SHOWN = 10
# So many entries at a time are written into the open transaction, which frees their memory.
ENTRIES_HELD = 2000


class Tally(NamedTuple):
    """`first`, `last` and `undone` are entries. `kept_out` and `changed` are rows."""

    added: int
    first: int | None
    last: int | None
    known: int
    undone: list[int]
    kept_out: list[int]
    changed: list[int]


class Recorder:
    def __init__(self, context: Context, source: Source) -> None:
        self.work, self.source, self.host = cast(UnitOfWork, context.view), source, context.host
        # Not `context.do`, which would put each of many thousands of entries into words.
        self.call = context.call()
        self.added = range(0)
        self.undone: list[int] = []
        self.known = 0
        self.kept_out: list[int] = []
        self.changed: list[int] = []

    def bring_up_to_date(
        self, rows: Packed[ImportRow], found: Comparison, *, update: bool, restore: bool
    ) -> None:
        """Adds what is new, and warns of what has changed or gone."""
        undone = [match.row for match in found.known if match.undone]
        self.known = len(found.known) - len(undone)
        left_out = {match.row for match in found.known if not (restore and match.undone)}
        if not update:
            left_out.update(match.row for match in found.changed)
        self.add(Packed(row for row in rows if row.row not in left_out) if left_out else rows)
        if update:
            self._undo([match.entry for match in found.changed], f"{self.source.name} has changed")
        elif found.changed:
            self.changed = [match.row for match in found.changed]
            pairs = [f"row {match.row} (entry {match.entry})" for match in found.changed]
            self.source.warn(
                say(
                    "An amount has changed since it came in, and was left as it was: {}. --update replaces it.",
                    some(pairs),
                )
            )
        if undone and not restore:
            self.kept_out = sorted(undone)
            self.source.warn(
                say("What was undone stays out: {}. --restore adds it back.", numbered(self.kept_out))
            )
        if found.missing:
            entries = numbered(found.missing, "entry", "entries")
            self.source.warn(
                say("The file no longer has what came in as {}. If it was wrong, use `undo`.", entries)
            )

    def take_back(self, found: Comparison) -> None:
        """Undoes every row that came in before."""
        live = [match.entry for match in chain(found.known, found.changed) if not match.undone]
        if not live:
            raise Refused(
                "G6",
                f"No row of {self.source.name} is in the campaign.",
                "Give the options that it came in with.",
            )
        self._undo(live, f"the import of {self.source.name} is taken back")

    def add(self, rows: Packed[ImportRow]) -> None:
        """Each row is an entry, and one more says where they are."""
        first = self.work.head.number + 1
        holders: set[str] = set()
        for row in self.host.progress("Importing")(rows, len(rows)):
            holders |= row.holders
            try:
                self._perform(row)
            except LedgerError as error:
                if error.rule == "G2":
                    error.hint = say(
                        'Record any opening purse with `pay`, or allow the debt with `--overrule "REASON"`.'
                    )
                error.advice.append("Nothing from the file was recorded.")
                raise self.source.locate(error, row.row) from None
        self.added = range(first, first + len(rows))
        if rows:
            self.work.perform(FinishImport(self.source.name, first, tuple(sorted(holders))), self.call)

    def _undo(self, entries: Sequence[int], why: str) -> None:
        self.undone = sorted(entries)
        for entry in self.host.progress("Undoing")(reversed(self.undone), len(entries)):
            with self.source.at(f"undoing entry {entry}"):
                self._perform(Undo(entry, why))

    def _perform(self, action: ImportRow | Undo) -> None:
        self.work.perform(action, self.call)
        timeline = self.work.timeline
        if len(timeline.unsaved) >= ENTRIES_HELD and not timeline.is_past:
            timeline.save()

    def report(self, *, dry_run: bool) -> Answer:
        added = self.added
        first, last = (added[0], added[-1]) if added and not dry_run else (None, None)
        report = Answer(Tally(len(added), first, last, self.known, self.undone, self.kept_out, self.changed))
        if self.known:
            report.say(f"{counted(self.known, 'row')} came in before.")
        if self.undone:
            report.say(f"{'Would undo' if dry_run else 'Undid'} {numbered(self.undone, 'entry', 'entries')}.")
        if not added:
            return report if self.undone else report.say("Nothing is new.")
        if not dry_run:
            entries = f"entries {added[0]} to {added[-1]}" if len(added) > 1 else f"entry {added[0]}"
            return report.say(
                say(
                    "Added {:#row}, as {}. The same command with --undo takes the file back.",
                    len(added),
                    entries,
                )
            )
        formatter = Formatter.of(self.work)
        shown = (formatter.headline(self.work.entry(number).steps) for number in added[:ROWS_SHOWN])
        report.say(
            f"Would add {counted(len(added), 'row')}{', starting with' if len(added) > ROWS_SHOWN else ''}:"
        )
        return report.note(*shown)
