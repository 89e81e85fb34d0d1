"""`import counters`."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, NamedTuple

from commands.formats.counters import ROLES, Change, Log
from commands.formats.doubts import Choice
from commands.formats.source import some
from commands.service.context import Context
from commands.service.core.import_._holders import Holders, former_bearer
from commands.service.core.import_._importing import Import, importing, plan_options
from commands.service.core.import_._knowing import Trace
from commands.service.core.import_._options import File
from commands.service.core.import_._secrets import Secrets
from commands.service.declaring import change
from commands.service.parameters import Option
from ledger.counters.actions import AddToCounter, NewCounter, SetCounter, SpendCounter
from ledger.counters.counter import CHARACTER, counter_of, standing
from ledger.engine.action import Action
from ledger.errors import BadInput
from ledger.history.undo import Undo
from ledger.money.purse import coinage
from ledger.world.names import PEOPLE, WORLD, bearer_of, name_of
from projections.documents.answer import Answer
from projections.documents.blocks import lined_up
from projections.documents.text import counted

LARGEST_FILE_MB = 10


class Imported(NamedTuple):
    entry: int | None
    added: int
    known: int
    # By counter, and then by holder.
    values: dict[str, dict[str, int]]


class _Award(NamedTuple):
    change: Change
    counter: str
    holder: str
    amount: int

    @property
    def trace(self) -> Trace:
        row = self.change.row
        return Trace(row.number, (self.counter, self.holder), self.amount, row.cell("date"), row.cell("for"))


@change(more=plan_options(ROLES), tried_on_secrets=False)
def counters(
    context: Context,
    file: File,
    counter: Annotated[
        str | None, Option(metavar="NAME", help="Which counter, if the columns do not say.")
    ] = None,
    **options: Any,
) -> Answer:
    """Bring in a log of XP or the like: all of it, or none."""
    with importing(context, "counters", file, LARGEST_FILE_MB, ROLES, options) as run:
        view, holders = run.context.view, Holders(run, *PEOPLE)
        start = view.head.number
        log = Log(
            run.source,
            coinage(view),
            counter,
            holders.named_in,
            lambda name: bearer_of(view, name, "counter"),
        )
        recorder = _Recorder(run, holders)
        awards = [award for each in log.changes for award in recorder.awards(each)]
        new = recorder.record(awards)
        values: dict[str, dict[str, int]] = {}
        for each in (each for each in awards if not each.change.row.private):
            values.setdefault(name_of(view, each.counter), {})[name_of(view, each.holder)] = standing(
                view, each.counter, each.holder
            ).value
        entry = view.head.number if view.head.number > start else None
        report = Answer(Imported(entry, new, len(awards) - new, values), *holders.news.blocks)
        report.say(f"{run.source.name}: {counted(new, 'change')} new, {len(awards) - new:,} here already.")
        report.say(
            lined_up(
                (who, f"{value:,}", name) for name, each in values.items() for who, value in each.items()
            )
        )
        return run.finish(report.add(recorder.secrets.report()))


class _Recorder:
    def __init__(self, run: Import, holders: Holders) -> None:
        self._run, self._context, self._view, self._plan = run, run.context, run.context.view, run.plan
        self._holders, self.secrets = holders, Secrets(run)

    def _counter(self, name: str) -> str:
        if not (ref := bearer_of(self._view, name, "counter") or former_bearer(self._view, name, "counter")):
            self._context.do(NewCounter(name))
        return ref or self._context.find(name, "counter")

    def awards(self, change: Change) -> Iterator[_Award]:
        with self._run.source.at(change.row.number):
            counter = self._counter(change.counter)
            among = self._among(change, counter)
        amount = change.amount
        if len(among) > 1 and not change.is_each:
            choices = [
                Choice("each", "Each of them gets all of it."),
                Choice("shared", "It is shared equally, and any remainder is lost."),
            ]
            if (
                self._plan.ask(
                    "several",
                    f"Some amounts are for several, as in row {change.row.number}.",
                    choices,
                    [change.row.number],
                )
                == "shared"
            ):
                amount = int(amount / len(among))
        return (_Award(change, counter, each, amount) for each in among if amount or change.is_total)

    def _among(self, change: Change, counter: str) -> list[str]:
        scope = counter_of(self._view, counter).scope
        if scope != CHARACTER:
            return [WORLD if scope == WORLD else self._context.party_to_receive()]
        names = (
            [change.who] if self._holders.named_in(change.who) else re.split(r" ?[,;&/+] ?| and ", change.who)
        )
        found = [
            self._holders.find(each.strip(), change.row, Choice("party", "It is for the whole party."))
            for each in names
        ]
        if "" in found:
            found = [*self._context.pcs_present(self._context.party_to_receive())]
            if not found:
                raise BadInput("It names nobody, and no PC is present.")
        return list(dict.fromkeys(filter(None, found)))

    def record(self, awards: Sequence[_Award]) -> int:
        """Returns how many were new."""
        # A row can be for several, so each is compared under a number of its own.
        numbers = [each.change.row.number for each in awards]
        numbers = numbers if len(set(numbers)) == len(numbers) else list(range(1, len(awards) + 1))
        found = self._run.compare(
            each.trace._replace(row=number) for number, each in zip(numbers, awards, strict=True)
        )
        for entry in sorted(found.to_undo, reverse=True):
            self._context.do(Undo(entry, f"corrected in {self._run.source.name}"))
        known = {each.row for each in (*found.known, *found.changed) if not each.undone}
        new = [each for number, each in zip(numbers, awards, strict=True) if number not in known]
        self._make_room(
            new, {each[1:3] for number, each in zip(numbers, awards, strict=True) if number in known}
        )
        for each in new:
            with self._run.source.at(each.change.row.number):
                self._record(each)
        self.secrets.note_the_rest()
        return len(new)

    def _make_room(self, new: Sequence[_Award], logged: set[tuple[str, str]]) -> None:
        """A sheet of characters may already have given them what this log explains."""
        gains = {
            each[1:3]: standing(self._view, *each[1:3])
            for each in new
            if not each.change.is_total and each[1:3] not in logged
        }
        if not (held := {pair: has for pair, has in gains.items() if has.value != has.start}):
            return
        whom = some(
            [
                f"{name_of(self._view, who)} has {has.value:,} {name_of(self._view, ref)}"
                for (ref, who), has in held.items()
            ]
        )
        choices = [
            Choice("replace", "The log explains that, and takes its place."),
            Choice("add", "The log is added to it."),
        ]
        sums = {pair: sum(each.amount for each in new if each[1:3] == pair) for pair in held}
        choices = (
            choices
            if all(sums[pair] >= has.value - has.start for pair, has in held.items())
            else choices[::-1]
        )
        if self._plan.ask("opening", f"{whom} already.", choices, about=list(held)) == "replace":
            for (counter, holder), has in held.items():
                self._context.do(
                    SetCounter(counter, has.start, (holder,), purpose=f"replaced by {self._run.source.name}")
                )

    def _record(self, award: _Award) -> None:
        change, counter, holder, amount = award
        row = change.row
        purpose = ", ".join(filter(None, (row.cell("for"), row.cell("date")))) or (
            row.line.first if row.is_plain else ""
        )
        action: Action
        if change.is_total:
            action = SetCounter(counter, amount, (holder,), purpose=purpose)
        else:
            action = (AddToCounter if amount > 0 else SpendCounter)(counter, abs(amount), (holder,), purpose)
        self.secrets.keep(action, rests=True) if row.private else self._context.do(action)
        self._run.keep(award.trace)
        self.secrets.note(row.secrets, holder, rests=row.private)
        if (
            change.balance is not None
            and not row.private
            and (has := standing(self._view, counter, holder).value) != change.balance
        ):
            choices = [
                Choice("rows", "The amounts stand."),
                Choice("total", "It is set to the sheet's total."),
            ]
            cause = f"In row {row.number} the total is {change.balance:,}, but the amounts come to {has:,}."
            if self._plan.ask("total", cause, choices, [row.number], about=row.line.cells) == "total":
                self._context.do(
                    SetCounter(
                        counter, change.balance, (holder,), purpose=f"the total in {self._run.source.name}"
                    )
                )
