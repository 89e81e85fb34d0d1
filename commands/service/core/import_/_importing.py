"""One import, from its plan to its report. Nothing is recorded while a doubt is left (G20)."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, cast

from commands.formats.doubts import InDoubt, Shown
from commands.formats.packed import Packed
from commands.formats.plan import IGNORE, Memory, Plan, mark
from commands.formats.source import Source
from commands.service.context import Context
from commands.service.core.import_._knowing import Comparison, Earlier, Trace
from commands.service.core.import_._options import DryRun, Encoding, concluded, context_for
from commands.service.parameters import Option, Parameter, parameter
from commands.service.refusals import refusal, text_of
from commands.service.secrecy import prepare
from ledger.engine.action import Hidden
from ledger.engine.text_limit import LONGEST_TEXT
from ledger.errors import LedgerError, Unusable
from ledger.journal.encoding import Json, decode, encode
from ledger.money.importing import RememberImport, recipes
from ledger.unit_of_work import UnitOfWork
from ledger.world.notes import WriteNote
from ledger.world.wording import Wording
from projections.documents.answer import Answer

_Sheet = Annotated[
    str | None, Option("--sheet", metavar="NAME", help="Which sheet of a workbook, or heading of a note.")
]
_Skip = Annotated[list[str] | None, Option(metavar="HEADER", help="A column to leave out.")]
_Answers = Annotated[
    list[str] | None, Option(metavar="QUESTION=ANSWER", help="Answers a question that the import asks.")
]
_AsRead = Annotated[bool, Option("--as-read", help="Take the first answer to every question.")]


def plan_options(roles: Sequence[str] = ()) -> list[Parameter]:
    """What every import takes. Its function gets them as keywords. A file with no columns has no `roles`."""
    help = f"What a column is: {', '.join(each for each in roles if each != IGNORE)} or {IGNORE}."
    of_sheets = [
        parameter("column", Annotated[list[str] | None, Option(metavar="ROLE=HEADER", help=help)], None),
        parameter("skip", _Skip, None),
        parameter("sheet", _Sheet, None),
    ]
    return [
        *(of_sheets if roles else ()),
        parameter("encoding", Encoding, None),
        parameter("answer", _Answers, None),
        parameter("as_read", _AsRead, False),
        parameter("dry_run", DryRun, False),
    ]


class Import:
    def __init__(
        self, context: Context, command: str, source: Source, roles: Sequence[str], options: dict[str, Any]
    ) -> None:
        self.dry_run: bool = options["dry_run"]
        self.context, self.source, self._command = context_for(context, dry_run=self.dry_run), source, command
        self._start = self.context.view.head.number
        self._recipes = [decode(each.encode()) for each in recipes(self.context.view, command)]
        self._notes: list[str] = []
        self._traces: list[tuple[int, Trace]] = []
        memories = [self._memory(each) for each in self._recipes if each["memory"]]
        typed = (options.get(name) or () for name in ("column", "skip", "answer"))
        self.plan = Plan(roles, *typed, as_read=options["as_read"], gm=context.gm, memories=memories)
        source.plan = self.plan

    def _memory(self, recipe: Json) -> Memory:
        """An import that was undone may have been answered wrongly, so no sheet continues it."""
        memory = Memory(*recipe["memory"])
        return memory._replace(rows=()) if self._is_undone(recipe["entry"]) else memory

    def _is_undone(self, entry: int | None) -> bool:
        return entry is not None and self.context.view.undone_by(entry) is not None

    def compare(
        self,
        rows: Iterable[Trace],
        earlier: Iterable[Earlier] = (),
        *,
        update: bool = False,
        file: str | None = None,
        among: Collection[str] | None = None,
        quietly: bool = False,
    ) -> Comparison:
        """Which rows came in before: as `earlier` says, or as was noted with `keep`. Unless `quietly`, it may raise doubts.

        `file` is the name that this file's rows go under. Kept rows count only if their subject has one of `among`.
        """
        name = file or self.source.name
        kept = (
            Earlier(
                entry,
                name if recipe["file"] == self.source.name else recipe["file"],
                Trace(*_tuples(trace)),
                self._is_undone(entry),
            )
            for recipe in self._recipes
            for entry, trace in recipe["traces"]
            if among is None or any(each in among for each in trace[1])
        )
        packed = rows if isinstance(rows, Packed) else Packed(rows)
        before = Packed(each for each in chain(earlier, kept) if each.trace.row)
        return Comparison(Plan(as_read=True) if quietly else self.plan, name, packed, before, update=update)

    def is_new_note(self, text: str, about: Sequence[str] = ()) -> bool:
        """Whether no import has kept these words of the GM's yet. From now on, this one has."""
        noted = mark(text, *about)
        if noted in self._notes or any(noted in each["notes"] for each in self._recipes):
            return False
        self._notes.append(noted)
        return True

    def note_in_secret(self, text: str) -> bool:
        if is_new := self.is_new_note(text):
            self.in_secret(lambda context: context.do(plain_note(text)))
        return is_new

    def keep(self, trace: Trace) -> None:
        """Note the row that the latest entry came from, where the journal does not show it."""
        self._traces.append((self.context.view.head.number, trace))

    def in_secret(self, give: Callable[[Context], Answer], *, rests: bool = False, since: int = 0) -> Answer:
        """Keep one action as a secret entry. One that `rests` on earlier secrets is tried with those in view."""
        context = self.context
        seeing = Context(
            context.view, context.actor._replace(secrets=rests or context.gm), context.options, context.host
        )
        seeing.supply = context.supply
        return prepare(seeing, give, since)

    def stop_if_in_doubt(self) -> None:
        """Before long work that only a preview would want."""
        if self.plan.open and not self.dry_run:
            raise InDoubt(self.source.name, self._shown(Answer()))

    def finish(self, report: Answer, *, set_apart: bool = False) -> Answer:
        """The command's answer, unless a doubt is left."""
        if self.plan.open:
            raise InDoubt(self.source.name, self._shown(report), self.plan.unused_answers)
        self._remember()
        warnings = [*self.source.warnings, *self.plan.unused_answers]
        return self._shown(concluded(report, warnings, dry_run=self.dry_run, set_apart=set_apart))

    def _shown(self, report: Answer) -> Shown:
        shown = Shown(report.data, *report.blocks, ok=report.ok)
        shown.doubts, shown.columns, shown.roles = self.plan.doubts, self.plan.columns, self.plan.roles
        return shown

    def _remember(self) -> None:
        memory, work = self.plan.to_remember(), self.context.view
        if self.dry_run or not (memory or self._traces or self._notes):
            return
        recipe = {
            "file": self.source.name,
            "entry": self._start + 1 if work.head.number > self._start else None,
            "memory": memory and list(memory),
            "notes": self._notes,
            "traces": [(entry, list(trace)) for entry, trace in self._traces],
        }
        remember(self.context, self._command, self.source.name, recipe)

    def stopped_by(self, error: LedgerError) -> LedgerError:
        """What went wrong may have come of a first answer, so the questions come before it."""
        if self.plan.open and not isinstance(error, InDoubt | Unusable):
            doubt = InDoubt(self.source.name, self._shown(refusal(error)))
            doubt.advice.append("With those, it would stop here: " + text_of(error.words))
            return doubt
        return error


def plain_note(text: str, about: tuple[str, ...] = ()) -> WriteNote:
    """Words that are all the GM's, so no passage of them is kept apart."""
    return WriteNote(about=about, words=Hidden(Wording(text).stored()))


def remember(context: Context, command: str, name: str, recipe: Json) -> None:
    """The recipe is a secret, and the name is not."""
    text = encode(recipe).decode()
    pieces = tuple(Hidden(text[at : at + LONGEST_TEXT]) for at in range(0, len(text), LONGEST_TEXT))
    cast(UnitOfWork, context.view).perform(RememberImport(command, name, pieces), context.call())


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value


@contextmanager
def importing(
    context: Context, command: str, file: Path, megabytes: int, roles: Sequence[str], options: dict[str, Any]
) -> Iterator[Import]:
    """`options` are those of `plan_options`. End the block with `finish`."""
    source = Source(file, megabytes, options["encoding"], options.get("sheet"))
    run = Import(context, command, source, roles, options)
    try:
        with run.context.view.timeline.store.connection.rolled_back() if run.dry_run else nullcontext():
            yield run
    except LedgerError as error:
        raise run.stopped_by(error) from None
