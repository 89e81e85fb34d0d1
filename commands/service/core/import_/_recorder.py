"""Recording a money sheet's rows, and telling what became of them."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple, cast

from commands.formats.doubts import Choice
from commands.formats.packed import Packed
from commands.formats.source import numbered
from commands.service.core.import_._importing import Import
from commands.service.core.import_._knowing import Trace
from ledger.errors import LedgerError, Refused
from ledger.history.undo import Undo
from ledger.money.importing import FinishImport, ImportRow
from ledger.money.purse import balance_of
from ledger.unit_of_work import UnitOfWork
from ledger.world.names import WORLD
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
    secrets: int


class Recorder:
    def __init__(self, run: Import, file: str) -> None:
        """`file` is the name that the rows are recorded under."""
        self._run, self.file = run, file
        self.work, self.source, self.host = cast(UnitOfWork, run.context.view), run.source, run.context.host
        # Not `context.do`, which would put each of many thousands of entries into words.
        self.call = run.context.call()
        self.added = range(0)
        self.undone: list[int] = []
        self.known = self.secrets = 0
        self.kept_out: list[int] = []
        self.changed: list[int] = []

    def in_payable_order(self, rows: Packed[Trace], holders: Collection[str]) -> Packed[Trace]:
        """A sheet may list its spending before the income that paid for it."""
        if self.call.overrule is not None:
            return rows
        purses = Counter({ref: balance_of(self.work, ref) for ref in holders})
        waiting: list[Trace] = []
        for _ in _payable(rows, purses, waiting):
            pass
        early, late = [row.row for row in waiting], list[Trace]()
        while waiting and (paid := list(_payable(waiting, purses, waiting := []))):
            late += paid
        if waiting or not early:
            return rows
        cause = (
            f"In the file's order, {numbered(early)} would overdraw a purse, though later rows make it good."
        )
        choices = [
            Choice("later", "Such rows are recorded after the rest."),
            Choice("stop", "The import stops there."),
        ]
        if self._run.plan.ask("order", cause, choices, early) == "stop":
            return rows
        moved = set(late)
        return Packed(chain((row for row in rows if row not in moved), late))

    def add(self, rows: Packed[Trace]) -> None:
        """Each row is an entry, and one more says where they are."""
        first = self.work.head.number + 1
        holders: set[str] = set()
        for row in self.host.progress("Importing")(rows, len(rows)):
            holders.update(row.subject)
            try:
                self._perform(self._action(row))
            except LedgerError as error:
                if error.rule == "G2":
                    error.hint = say(
                        'Record any opening purse with `pay`, or allow the debt with `--overrule "REASON"`.'
                    )
                error.advice.append("Nothing from the file was recorded.")
                raise self.source.locate(error, row.row or "before its rows") from None
        self.added = range(first, first + len(rows))
        if rows:
            self.work.perform(FinishImport(self.file, first, tuple(sorted(holders))), self.call)

    def add_in_secret(self, row: Trace) -> None:
        with self.source.at(row.row):
            try:
                self._pay_in_secret(row)
            except Refused as error:
                if self._run.context.gm:
                    raise
                raise Refused(
                    error.rule or "G2", "That secret cannot be paid.", say("--gm shows why.")
                ) from None
        self._run.keep(row)
        self.secrets += 1

    def _pay_in_secret(self, row: Trace) -> None:
        """Only one that the open purse cannot pay rests on earlier secrets, since to perform them all is slow."""
        is_short = any(payer != WORLD and balance_of(self.work, payer) < due for payer, _, due in row.amount)
        self._run.in_secret(lambda context: context.do(self._action(row)), rests=is_short)

    def _action(self, row: Trace) -> ImportRow:
        return ImportRow(row.amount, self.file, row.row, row.purpose, row.date)

    def undo(self, entries: Sequence[int], why: str) -> None:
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
        report = Answer(
            Tally(len(added), first, last, self.known, self.undone, self.kept_out, self.changed, self.secrets)
        )
        if self.known:
            report.say(f"{counted(self.known, 'row')} came in before.")
        if self.changed:
            report.say(say("The old amount stands for {}. --update replaces it.", numbered(self.changed)))
        if self.kept_out:
            report.say(say("What was undone stays out: {}. --restore adds it back.", numbered(self.kept_out)))
        if self.undone:
            report.say(f"{'Would undo' if dry_run else 'Undid'} {numbered(self.undone, 'entry', 'entries')}.")
        if self.secrets:
            report.say(
                say(
                    "What the file keeps from the players {} in as {:#secret}.",
                    "would come" if dry_run else "came",
                    self.secrets,
                )
            )
        if not added:
            return report if self.undone or self.secrets else report.say("Nothing is new.")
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


def _payable(rows: Iterable[Trace], purses: Counter[str], waiting: list[Trace]) -> Iterator[Trace]:
    """The rows that the purses can pay in their turn. The others go into `waiting`."""
    for row in rows:
        is_payable = True
        for payer, payee, amount in row.amount:
            purses[payer] -= amount
            purses[payee] += amount
            is_payable = is_payable and (payer == WORLD or purses[payer] >= 0)
        if is_payable:
            yield row
            continue
        waiting.append(row)
        for payer, payee, amount in row.amount:
            purses[payer] += amount
            purses[payee] -= amount
