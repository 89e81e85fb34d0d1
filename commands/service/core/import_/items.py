"""`import items`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Annotated, Any, NamedTuple

from commands.formats.doubts import Choice
from commands.formats.item_columns import ROLES
from commands.formats.items import Loot
from commands.formats.layout import UNUSED
from commands.formats.money.owners import PARTY_FUND
from commands.formats.plan import IGNORE
from commands.formats.rows import Row
from commands.formats.source import numbered
from commands.formats.things import Thing
from commands.service.arguments import named
from commands.service.context import Context
from commands.service.core.import_._holders import Holders, former_bearer
from commands.service.core.import_._importing import Import, importing, plan_options
from commands.service.core.import_._knowing import Earlier, Trace
from commands.service.core.import_._options import DecimalMark, File
from commands.service.core.import_._secrets import Secret, Secrets
from commands.service.declaring import change
from commands.service.parameters import Option
from ledger.engine.action import Action
from ledger.engine.view import View
from ledger.folding import fold
from ledger.history.undo import Undo
from ledger.items.actions import AddItem, UseItem
from ledger.items.item import ITEM, Item, entries_of, item_called
from ledger.money.actions import AddAccount, Pay, Split
from ledger.money.purse import coinage, money
from ledger.secrets.overlay import with_secrets
from ledger.world.names import HOLDERS, OWNERS, WORLD, Named, bearer_of, everyone, kind_of, name_of
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.documents.text import counted

LARGEST_FILE_MB = 10


class Imported(NamedTuple):
    entry: int | None
    added: int
    known: int
    unused: list[str]


class _Find(NamedTuple):
    row: Row
    thing: Thing
    holder: str


@change(more=plan_options(ROLES), tried_on_secrets=False)
def items(
    context: Context,
    file: File,
    to: Annotated[
        str | None,
        Option(metavar="HOLDER", type=named(*OWNERS), help="For rows that name nobody. Default: the party."),
    ] = None,
    again: Annotated[bool, Option("--again", help="Add even the rows that came in before.")] = False,
    secret: Secret = False,
    decimal: DecimalMark = None,
    **options: Any,
) -> Answer:
    """Bring in a list of loot, from a spreadsheet or a note: all of it, or none."""
    with importing(context, "items", file, LARGEST_FILE_MB, ROLES, options) as run:
        context, source, start = run.context, run.source, run.context.view.head.number
        holders = Holders(run, *OWNERS)
        loot = Loot(source, coinage(context.view), decimal, holders.named_in, secret=secret)
        usual = Choice("usual", f"It goes to {name_of(context.view, to) if to else 'the party'}.")
        finds, party = [], cache(context.party_to_receive)
        for row, thing in loot.things:
            with source.at(row.number):
                if (holder := holders.find(thing.holder, row, usual)) is not None:
                    finds.append(_Find(row, thing, holder or to or party()))
        recorder = _Recorder(run)
        new = finds if again else recorder.new_among(finds)
        recorder.record(new)
        known, unused = len(finds) - len(new), loot.listing.names(UNUSED, IGNORE)
        entry = context.view.head.number if context.view.head.number > start else None
        report = Answer(
            Imported(entry, len(new), known, unused), *holders.news.blocks, *recorder.report.blocks
        )
        report.say(f"{source.name}: {counted(len(new), 'row')} new, {known:,} here already.")
        columns = (
            each for layout, _ in loot.listing.sections if layout.header.number for each in layout.columns
        )
        if used := dict.fromkeys(
            f'"{each.name}" as {each.role}' for each in columns if each.role not in (UNUSED, IGNORE)
        ):
            report.note(f"Read {', '.join(used)}.")
        if unused:
            report.note(f"Not used: {', '.join(unused)}.")
        if known:
            report.note(say("If those are new finds after all, --again adds every row."))
        return run.finish(report.add(recorder.secrets.report()))


def _id_of(view: View, name: str) -> str | None:
    return item_called(view, name) or former_bearer(view, name, ITEM)


class _Recorder:
    def __init__(self, run: Import) -> None:
        self._run, self._context, self._view, self._plan = run, run.context, run.context.view, run.plan
        source = run.source
        self._origin = (
            f"from {source.name}" if source.sheet is None else f"from {source.name}, {source.sheet}"
        )
        self.report, self.secrets = Answer(), Secrets(run)
        # The rows of coins, by whether their holder has a purse.
        self._coins: dict[bool, list[int]] = {True: [], False: []}
        self._secret_names: dict[str, Thing] = {}

    def _trace(self, find: _Find) -> Trace:
        """The journal shows a thing that came in openly. Any other is known by the name that it came with."""
        row, thing, holder = find
        if thing.coins:
            return Trace(row.number, (holder, "coins"), thing.coins)
        if row.private or thing.count < 0:
            return Trace(row.number, (holder, fold(thing.name)), thing.count)
        return Trace(
            row.number,
            (holder, self._variant(thing) or _id_of(self._view, thing.name) or fold(thing.name)),
            thing.count,
        )

    def _variant(self, thing: Thing) -> str | None:
        return (
            None
            if thing.value is None
            else _id_of(self._view, f"{thing.name} ({money(self._view, thing.value)})")
        )

    def new_among(self, finds: Sequence[_Find]) -> list[_Find]:
        # A line can list several things, so each is compared under a number of its own.
        numbers = [find.row.number for find in finds]
        numbers = numbers if len(set(numbers)) == len(numbers) else list(range(1, len(finds) + 1))
        traces = [self._trace(find)._replace(row=number) for number, find in zip(numbers, finds, strict=True)]
        found = self._run.compare(traces, sorted(self._earlier({each.subject[1] for each in traces})))
        for entry in sorted(found.to_undo, reverse=True):
            self.report.say(*self._context.do(Undo(entry, f"corrected in {self._run.source.name}")).blocks)
        known = {each.row for each in (*found.known, *found.changed) if not each.undone}
        for find in (find for number, find in zip(numbers, finds, strict=True) if number in known):
            # The GM may have added to a row that is here already.
            self._note_remarks(find.row, find.thing.name, self._variant(find.thing))
        return [find for number, find in zip(numbers, finds, strict=True) if number not in known]

    def _earlier(self, things: Iterable[str]) -> Iterator[Earlier]:
        for item in (each for each in things if kind_of(each) == ITEM and ":" in each):
            for entry in entries_of(self._view, item):
                for step in entry.steps if not self._view.undone_by(entry.number) else ():
                    if step.key == "item.added" and re.match(r"from .+\.\w", step.values["purpose"]):
                        trace = Trace(1, (step.values["to"], item), step.values["count"])
                        yield Earlier(
                            entry.number,
                            step.values["purpose"]
                            .removeprefix("from ")
                            .removesuffix(f", {self._run.source.sheet}"),
                            trace,
                            False,
                        )

    def record(self, finds: Sequence[_Find]) -> None:
        """Secrets come last, so that no open row takes a secret one's name."""
        for find in finds:
            find.row.private |= find.holder != WORLD and not self._view.load(Named, find.holder).name
            if find.thing.coins:
                self._coins[kind_of(find.holder) in HOLDERS].append(find.row.number)
        for find in sorted(finds, key=lambda each: each.row.private):
            with self._run.source.at(find.row.number):
                if find.thing.coins and self._paid(find):
                    continue
                self._add(find)
        if finds:
            self.secrets.note_the_rest()

    def _do(self, find: _Find, action: Action) -> None:
        if find.row.private:
            is_open = find.holder == WORLD or bool(self._view.load(Named, find.holder).name)
            self.secrets.keep(action, rests=not is_open or fold(find.thing.name) in self._secret_names)
        else:
            self.report.say(*self._context.do(action).blocks)
        if find.row.private or find.thing.coins or find.thing.count < 0:
            self._run.keep(self._trace(find))

    def _paid(self, find: _Find) -> bool:
        """Whether coins were dealt with, and are not to come in as a thing."""
        _, thing, holder = find
        view, has_purse = self._view, kind_of(holder) in HOLDERS
        purses = {
            fold(each.name): each.key for each in everyone(view, "account") if each.name and not each.retired
        }
        pcs = self._context.pcs_present(holder) if kind_of(holder) == "party" else []
        new_fund = Choice(f"to {fold(PARTY_FUND)}", f"They go to a new account called {PARTY_FUND}.")
        choices = (
            [Choice("money", "They go into the holder's purse.")]
            if has_purse
            else [
                *(Choice(f"to {name}", f"They go to {name_of(view, ref)}.") for name, ref in purses.items()),
                *([] if purses or bearer_of(view, PARTY_FUND, "account") else [new_fund]),
                *([Choice("split", "They are shared equally among the PCs.")] if pcs else []),
            ]
        )
        choices += [
            Choice("thing", "They come in as a thing, which cannot be spent."),
            Choice("leave", "They are left out."),
        ]
        numbers = self._coins[has_purse]
        cause = f"There are coins among the things: {numbered(numbers)}."
        answer = self._plan.ask("coins", cause, choices, numbers, which=None if has_purse else "shared")
        purpose = f"coins {self._origin}"
        if answer == "split":
            self._do(find, Split(WORLD, thing.coins, tuple(pcs), purpose))
        elif answer not in ("thing", "leave"):
            if answer == new_fund.name and fold(PARTY_FUND) not in purses:
                self.report.say(*self._context.do(AddAccount(PARTY_FUND)).blocks)
            payee = holder if has_purse else self._context.holder(answer.removeprefix("to "))
            self._do(find, Pay(WORLD, payee, thing.coins, purpose))
        return answer != "thing"

    def _add(self, find: _Find) -> None:
        row, thing, holder = find
        if thing.count < 0:
            self._do(find, UseItem(self._context.find(thing.name, ITEM), holder, -thing.count, self._origin))
            return
        name, note = self._told_apart(row, thing)
        self._do(find, AddItem(name, holder, thing.count, thing.value, note, self._origin))
        if row.private:
            self._secret_names[fold(name)] = thing
        self._note_remarks(row, name)

    def _note_remarks(self, row: Row, name: str, item: str | None = None) -> None:
        if row.secrets:
            item = item or _id_of(with_secrets(self._view) if row.private else self._view, name)
            self.secrets.note(row.secrets, *filter(None, [item]), rests=row.private)
            row.secrets = []

    def _told_apart(self, row: Row, thing: Thing) -> tuple[str, str]:
        """Its name and note. Every copy of an item has one value and one note, so a dearer gem is another item."""
        view, ref = self._view, self._variant(thing) or _id_of(self._view, thing.name)
        name = name_of(view, ref) if ref else thing.name
        known = view.load(Item, ref) if ref else self._secret_names.get(fold(name), thing)
        if thing.value is not None and known.value not in (None, thing.value):
            name = f"{name} ({money(view, thing.value)})"
            if not row.private:
                self._run.source.warn(
                    f'Row {row.number} is called "{name}", since another {thing.name} has another value.'
                )
            return name, thing.note
        if not thing.note or known.note in ("", thing.note):
            return name, thing.note
        choices = [
            Choice("same", "It is more of the same, and the old note stands."),
            Choice("other", "It is another thing, with its note in its name."),
        ]
        cause = f"The thing in {row.quoting(name)} is known already, with another note."
        if (
            self._plan.ask("note", cause, choices, [row.number], which=row.number, about=row.line.cells)
            == "same"
        ):
            return name, ""
        return f"{name} ({thing.note[:30].strip()})", thing.note
