"""Running a command file in one unit of work: all of it, or none."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from commands.service.actors import Actor
from commands.service.admission import carry_out, with_files_read
from commands.service.backups import backed_up, session_ended
from commands.service.catalogue import command_named
from commands.service.command_file import Line, at_line, lines_in
from commands.service.context import Context, supply_for
from commands.service.declaring import Kind
from commands.service.host import Request
from commands.service.notices import preliminaries_notice
from commands.service.options import Options
from commands.service.purging import purge_cache, redacts
from commands.service.reruns import Rerun
from commands.service.workspace import Workspace
from ledger.campaign import StoredCampaign
from ledger.engine.supply import Missing
from ledger.errors import BadInput, LedgerError, Refused
from ledger.store.files import blank_store, new_store
from ledger.store.location import Location
from ledger.unit_of_work import UnitOfWork
from projections.documents.answer import Answer
from projections.documents.blocks import lined_up
from projections.documents.templates import say
from projections.documents.text import Words, counted
from projections.engine.formatting import Formatter

# They would print and stop, or leave the file's campaign.
FORBIDDEN = ("--help", "-h", "--ask")
UNSEEN = "the ledger's deal or a secret"


class Terms(NamedTuple):
    dry_run: bool = False
    again: bool = False
    only_new: bool = False


class LineRun(NamedTuple):
    line: int
    entry: int
    text: Words


class FileRun(NamedTuple):
    entry: int | None
    dry_run: bool
    entries: list[LineRun]
    skipped: list[int]


def _kind_of(request: Request) -> Kind:
    # Notes of an evening often end by verifying it.
    return Kind.READ if request.command == "verify" else command_named(request.command).kind


class Batch:
    def __init__(self, workspace: Workspace, name: str, text: str) -> None:
        self.workspace = workspace
        self.name = name
        parsed = [(line, self._parse(line)) for line in lines_in(text, name)]
        self.commands = [(line, request) for line, request in parsed if _kind_of(request) is not Kind.READ]
        self.skipped = [line.number for line, request in parsed if _kind_of(request) is Kind.READ]
        if not self.commands:
            raise BadInput(f"{name} has no command that changes anything.")

    def run(self, terms: Terms) -> Answer:
        folder, (_, first) = self.workspace.folder, self.commands[0]
        founds = _kind_of(first) is Kind.CREATE
        location = folder.new(first.arguments["name"]) if founds else folder.existing()
        creates = founds and not location.exists()
        with (
            _campaign(location, creates, terms.dry_run) as campaign,
            campaign.changing(save=not terms.dry_run) as work,
        ):
            report = self._perform_all(work, terms)
            session, has_redacted = session_ended(work), redacts(work)
        if has_redacted and not terms.dry_run:
            purge_cache(location)
        # A campaign that was just made from a command file can be made from it again.
        if not (creates or terms.dry_run):
            report.add(backed_up(location, session, self.workspace.host))
        if self.skipped:
            lines = "lines" if len(self.skipped) > 1 else "line"
            report.say(f"Skipped, since they only read: {lines} {', '.join(map(str, self.skipped))}.")
        return report.add(folder.where_it_is(location)) if creates and not terms.dry_run else report

    def _parse(self, line: Line) -> Request:
        try:
            if word := next((word for word in line.words if word in FORBIDDEN), None):
                raise BadInput(f"{word} cannot be used in a command file.")
            if line.words[0].startswith("-"):
                raise BadInput(
                    f"A line starts with a command, not with {line.words[0]}.",
                    say("Put -c before `@run` instead."),
                )
            request = self.workspace.host.parse(line.words)
            if _kind_of(request) is Kind.TOOL:
                raise BadInput(say("{:command} cannot be used in a command file.", line.words[0]))
            actor = Actor().under(request.options)
            request = with_files_read(actor, request, self.workspace.host._replace(piped=None))
        except LedgerError as error:
            raise at_line(error, self.name, line.number) from None
        return request

    def _perform_all(self, work: UnitOfWork, terms: Terms) -> Answer:
        actor, host = self.workspace.actor, self.workspace.host
        first, done, foreseen = work.head.number + 1, [], False
        rerun = Rerun(work, self.name, self.commands)
        places = rerun.to_run(again=terms.again, only_new=terms.only_new)
        unchecked: list[tuple[int, LedgerError | None]] = []
        for at in host.progress("Running")(places, len(places)):
            line, request = self.commands[at]
            # After a line that rests on a secret, even which line fails could tell it.
            if unchecked and terms.dry_run:
                break
            try:
                context = self._perform(work, line, request, discreet=foreseen)
            except LedgerError:
                if not unchecked:
                    raise
                raise self._refused_somewhere_after(unchecked[0][0]) from None
            try:
                rerun.note(at, work.entry(work.head.number))
            except BadInput as error:
                raise at_line(error, self.name, line.number) from None
            if context.rests_on_secret and context.holds_back:
                unchecked.append((line.number, context.held_back))
            foreseen = foreseen or (not actor.secrets and _foresees(context))
            if foreseen and terms.dry_run:
                told: Words = f"(not shown: it may rest on {UNSEEN})"
            else:
                told = Formatter.of(work, gm=actor.secrets).headline(work.entry(work.head.number).steps)
            done.append(LineRun(line.number, work.head.number, told))
        for number, failure in unchecked:
            if failure and not terms.dry_run:
                raise at_line(failure, self.name, number)
        last = work.head.number
        context = Context(work, actor, Options(), host)
        context.do(rerun.record(first))
        report = Answer(
            FileRun(None if terms.dry_run else work.head.number, terms.dry_run, done, self.skipped),
            lined_up(((each.entry, each.text) for each in done), right=[0]),
        )
        ran = f"{counted(len(done), 'command')} from {self.name}"
        if terms.dry_run:
            if unchecked:
                return report.say(
                    say(
                        "Line {} rests on a secret, so the check stops there. Add --gm to check it all.",
                        unchecked[0][0],
                    )
                ).say("This was a dry run, so nothing was recorded.")
            return report.say(f"{ran} would be recorded. This was a dry run, so nothing was.")
        report.say(f"Recorded {ran}, as entries {first} to {last}.")
        return context.sealed(report.add(preliminaries_notice(work)))

    def _refused_somewhere_after(self, number: int) -> LedgerError:
        refusal = Refused(
            "G16",
            "It rests on a secret, and a later line is refused.",
            say("Add --gm to see which, and why."),
        )
        return at_line(refusal, self.name, number)

    def _perform(self, work: UnitOfWork, line: Line, request: Request, *, discreet: bool) -> Context:
        defaults, own = self.workspace.options, request.options
        # A player's line is theirs alone, so the terms of the GM's run do not reach it.
        options = own if own.as_player else own._replace(happened=own.happened or defaults.happened)
        actor = Actor(self.workspace.actor.author).under(options)
        try:
            context = Context(work, actor, options, self.workspace.host)
            context.supply = supply_for(options, deal=own.deal or defaults.deal)
            context.holds_back = not self.workspace.actor.secrets
            carry_out(context, request._replace(options=options))
        except LedgerError as error:
            # Once something is revealed, even the names that an error lists may be secret ones.
            has_revealed = "prep.reveal" in work.timeline.last_unsaved
            if discreet and (has_revealed or isinstance(error, Refused)):
                error.words, error.entry = f"It is refused, for a reason that may rest on {UNSEEN}.", None
                error.hint = say("Add --gm to see the reason.")
            elif isinstance(error, Missing):
                error.hint = say(
                    "Write them on that line with {:option}, or add --deal to let the ledger supply them.",
                    f"--{error.need.plural}",
                )
            raise at_line(error, self.name, line.number) from None
        return context


def _foresees(context: Context) -> bool:
    """Whether a command dealt, or used a stored secret. Until the file is saved, players must learn neither."""
    store = context.view.timeline.store
    opened = (digest for each in context.performed for digest in each.header.opens or ())
    return context.supply.dealt or context.rests_on_secret or any(store.secret(digest) for digest in opened)


@contextmanager
def _campaign(location: Location, creates: bool, dry_run: bool) -> Iterator[StoredCampaign]:
    if creates and not dry_run:
        with new_store(location) as store:
            yield StoredCampaign(store)
    else:
        with closing(StoredCampaign(blank_store()) if creates else StoredCampaign.open(location)) as campaign:
            yield campaign
