"""Running a command file in one unit of work: all of it, or none."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from commands.framework.command_file import Line, at_line, lines_in
from commands.framework.context import Context
from commands.framework.dispatch import backed_up, session_ended, supply_for, where_it_is
from commands.framework.files import existing_file, new_file
from commands.framework.options import Options
from commands.framework.output import with_progress
from commands.framework.root import parse
from commands.framework.verbs import Kind, Request
from ledger.campaign import StoredCampaign
from ledger.chance.supply import Missing
from ledger.engine.unit_of_work import UnitOfWork
from ledger.errors import BadInput, LedgerError, Refused
from ledger.history.scripts import RecordRun, already_run, fingerprints
from ledger.store.files import blank_store, new_store
from ledger.store.location import Location
from projections.formatting import Formatter
from projections.report import Report
from projections.text import columns, counted, plain

# They would print and stop, or leave the file's campaign.
FORBIDDEN = ("--help", "-h", "--ask")
UNSEEN = "the ledger's deal or a face-down card"


class Terms(NamedTuple):
    shared: Options
    dry_run: bool = False
    again: bool = False
    only_new: bool = False


class Batch:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        parsed = [(line, self._parse(line)) for line in lines_in(text, name)]
        self.commands = [
            (line, request) for line, request in parsed if request.verb.kind in (Kind.CHANGE, Kind.CREATE)
        ]
        self.skipped = [line.number for line, request in parsed if request.verb.kind is Kind.READ]
        if not self.commands:
            raise BadInput(f"{name} has no command that changes anything.")

    def run(self, file: Location | None, terms: Terms) -> Report:
        first = self.commands[0][1]
        path = (
            new_file(file, first.arguments["name"]) if first.verb.kind is Kind.CREATE else existing_file(file)
        )
        creates = first.verb.kind is Kind.CREATE and not path.exists()
        with (
            _campaign(path, creates, terms.dry_run) as campaign,
            campaign.changing(save=not terms.dry_run) as work,
        ):
            report = self._perform_all(work, terms)
            session = session_ended(work)
        # A campaign that was just made from a command file can be made from it again.
        if not (creates or terms.dry_run):
            report.add(backed_up(path, session))
        if self.skipped:
            report.say(
                f"Skipped, since they only read: line{'s' * (len(self.skipped) > 1)} {', '.join(map(str, self.skipped))}."
            )
        return report.add(where_it_is(path)) if creates and not terms.dry_run else report

    def _parse(self, line: Line) -> Request:
        try:
            if word := next((word for word in line.words if word in FORBIDDEN), None):
                raise BadInput(f"{word} cannot be used in a command file.")
            if line.words[0].startswith("-"):
                raise BadInput(
                    f"A line starts with a command, not with {line.words[0]}.", "Put -c before `run` instead."
                )
            request = parse(line.words)
            if isinstance(request, int) or (request.verb.kind is Kind.TOOL and line.words[0] != "verify"):
                raise BadInput(f"`{line.words[0]}` cannot be used in a command file.")
        except LedgerError as error:
            raise at_line(error, self.name, line.number) from None
        return (
            request._replace(verb=request.verb._replace(kind=Kind.READ))
            if request.verb.kind is Kind.TOOL
            else request
        )

    def _perform_all(self, work: UnitOfWork, terms: Terms) -> Report:
        first, done, foreseen = work.head.number + 1, [], False
        commands = self.commands[self._run_before(work, terms) :]
        for line, request in with_progress(commands, len(commands), "Running"):
            context = self._perform(work, line, request, terms.shared, discreet=foreseen)
            foreseen = foreseen or (not terms.shared.gm and _foresees(context))
            steps = work.entry(work.head.number).steps
            told = (
                f"(not shown: it may rest on {UNSEEN})"
                if foreseen and terms.dry_run
                else Formatter.of(work, gm=terms.shared.gm).headline(steps)
            )
            done.append((line.number, work.head.number, told))
        last = work.head.number
        context = Context(work, Options(author=terms.shared.author))
        context.do(RecordRun(self.name, self._fingerprints(work)[-1], first))
        data = {
            "entry": None if terms.dry_run else work.head.number,
            "dry_run": terms.dry_run,
            "entries": [{"line": line, "entry": entry, "text": plain(told)} for line, entry, told in done],
            "skipped": self.skipped,
        }
        report = Report(data, columns(((entry, told) for _, entry, told in done), right=[0]))
        ran = f"{counted(len(done), 'command')} from {self.name}"
        if terms.dry_run:
            return report.say(f"{ran} would be recorded. This was a dry run, so nothing was.")
        return context.sealed(report.say(f"Recorded {ran}, as entries {first} to {last}."))

    def _fingerprints(self, work: UnitOfWork) -> list[str]:
        return fingerprints(work, (line.words for line, _ in self.commands))

    def _run_before(self, work: UnitOfWork, terms: Terms) -> int:
        """How many commands to pass over, because an earlier run covered them."""
        earlier = (
            already_run(work, self._fingerprints(work)) if work.head.number and not terms.again else None
        )
        if earlier is None:
            if terms.only_new:
                raise BadInput(
                    f"{self.name} does not start with the commands of any earlier run, so --new cannot tell what is new.",
                    "If a line that was run has been edited, change it back. If none has been run, leave out --new.",
                )
            return 0
        count, entry = earlier
        if count == len(self.commands):
            raise Refused(
                "G6",
                f"{self.name} has been run already.",
                "To record it all twice, add --again.",
                entry=entry,
            )
        if not terms.only_new:
            raise Refused(
                "G6",
                f"As far as line {self.commands[count - 1][0].number}, {self.name} is a file that has been run already.",
                "Add --new to run only the lines after that, or --again to record it all twice.",
                entry=entry,
            )
        return count

    def _perform(
        self, work: UnitOfWork, line: Line, request: Request, defaults: Options, *, discreet: bool
    ) -> Context:
        own = request.shared
        shared = own._replace(
            author=own.author or defaults.author, happened=own.happened or defaults.happened
        )
        try:
            context = Context(work, shared, supply_for(shared, deal=own.deal or defaults.deal))
            request.verb.function(context, **request.arguments)
        except LedgerError as error:
            if discreet and isinstance(error, Refused):
                error.message, error.entry = f"It is refused, for a reason that may rest on {UNSEEN}.", None
                error.hint = "Add --gm to see the reason."
            elif isinstance(error, Missing):
                error.hint = f"Write them on that line with {error.need.flag}, or add --deal to let the ledger supply them."
            raise at_line(error, self.name, line.number) from None
        return context


def _foresees(context: Context) -> bool:
    """Whether a command dealt, or opened a stored secret. Until the file is saved, players must learn neither."""
    store = context.view.timeline.store
    opened = (digest for done in context.done for digest in done.entry.header.opens or ())
    return context.supply.dealt or any(store.secret(digest) for digest in opened)


@contextmanager
def _campaign(path: Location, creates: bool, dry_run: bool) -> Iterator[StoredCampaign]:
    if creates and not dry_run:
        with new_store(path) as store:
            yield StoredCampaign(store)
    else:
        with closing(StoredCampaign(blank_store()) if creates else StoredCampaign.open(path)) as campaign:
            yield campaign
