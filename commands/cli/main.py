"""The entry point: exit 0 is done, 1 is refused or a check failed, 2 is not understood."""

import os
import sys
from collections.abc import Sequence
from contextlib import closing, nullcontext, suppress
from functools import cache

from commands.cli.output import print_answer, print_blocks, print_error, with_progress
from commands.cli.prompting import ask_until_done
from commands.cli.stopping import stopped_tidily
from commands.parser.building import Parsed
from commands.parser.environment import current_folder, usual_author
from commands.parser.help import HelpWanted
from commands.parser.root import parse, parse_request
from commands.service.actors import Actor
from commands.service.catalogue import command_named
from commands.service.declaring import Kind
from commands.service.folder import Folder, file_trouble
from commands.service.host import Host, Serving
from commands.service.open_campaign import OpenCampaign
from commands.service.options import Options
from commands.service.workspace import Workspace, use_tool
from ledger.errors import BadInput, LedgerError, Refused
from ledger.journal.encoding import utf8
from ledger.store.waiting import listening_for_waits
from projections.documents.answer import Answer

INTERRUPTED = 130


def _serve(serving: Serving) -> bool:
    # The web and its libraries are slow to import, and only `serve` needs them.
    from commands.web.serving import can_open_browser, serve

    as_json = serving.options.as_json
    is_attended = sys.stdin.isatty() and sys.stdout.isatty() and not as_json
    if serving.greeting and not (is_attended and can_open_browser()):
        return False

    def tell(report: Answer) -> None:
        print_answer(report, as_json=as_json)
        sys.stdout.flush()

    serve(Workspace(serving.folder, serving.actor, Options(), Host(parse_request, local=True)), serving, tell)
    return True


def _piped(most: int, waits: bool) -> bytes | None:
    if not sys.stdin or (sys.stdin.isatty() and not waits):
        return None
    data = getattr(sys.stdin, "buffer", sys.stdin).read(most)
    return data if isinstance(data, bytes) else utf8(data)


def _run_bot(folder: Folder, actor: Actor, options: Options, afresh: bool) -> None:
    # Only `discord` needs it.
    from commands.cli.bot import run_bot

    run_bot(folder, actor, options, afresh)


HOST = Host(
    piped=_piped, parse=parse_request, local=True, show_progress=with_progress, serve=_serve, run_bot=_run_bot
)


def _say_waiting(name: str) -> None:
    print_blocks([f"Waiting for {name}, which another command is using."], sys.stderr)


def _call_service(parsed: Parsed) -> Answer:
    request, folder = parsed.request, current_folder(parsed.campaign)
    actor, kind = Actor(usual_author()).under(request.options), command_named(request.command).kind
    if kind in (Kind.TOOL, Kind.CREATE):
        return use_tool(folder, actor, request, HOST)
    with closing(OpenCampaign(folder.existing(), HOST)) as campaign:
        if kind is Kind.READ:
            return campaign.view(actor, request)
        return ask_until_done(lambda answered: campaign.perform(actor, answered).report, request)


def run(words: Sequence[str]) -> int:
    as_json = "--json" in words
    try:
        parsed = parse(words or ["--help"])
        if isinstance(parsed, int):
            return parsed
        as_json = parsed.request.options.as_json
        # The others write no file but the campaign, and may be stopped at once even while they wait for it.
        handles_files = command_named(parsed.request.command).local
        with listening_for_waits(cache(_say_waiting)), stopped_tidily() if handles_files else nullcontext():
            report = _call_service(parsed)
    except HelpWanted as wanted:
        print_blocks(wanted.answer.blocks, sys.stdout, wraps=True)
        return 0
    except LedgerError as error:
        print_error(error, as_json=as_json)
        return 1 if isinstance(error, Refused) else 2
    except OSError as error:
        print_error(file_trouble(error), as_json=as_json)
        return 2
    code = 0 if report.ok else 1
    try:
        print_answer(report, as_json=as_json)
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        # A failure here must not lead anyone to record the same thing again.
        recorded = command_named(parsed.request.command).kind is not Kind.READ and report.data.get("entry")
        message = f"The output could not be written: {error.strerror}."
        with suppress(OSError):
            print_error(BadInput(f"Entry {recorded} is recorded. " * bool(recorded) + message), as_json=False)
        _drop_output()
        return code if recorded else 2
    return code


def _drop_output() -> None:
    """Python would try again to write it on the way out, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main() -> int:
    try:
        code = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        print_error(
            BadInput("Stopped.", "A change is saved whole or not at all. `campaign log` shows which."),
            as_json=False,
        )
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has seen enough, as with `campaign log | head`.
        _drop_output()
        return 0
    except Exception as error:
        if os.environ.get("CAMPAIGN_DEBUG"):
            raise
        hint = "Run `campaign verify`. If that passes, this is a bug; CAMPAIGN_DEBUG=1 shows where."
        print_error(
            BadInput(f"Something unexpected went wrong ({type(error).__name__}).", hint),
            as_json="--json" in sys.argv,
        )
        return 2
    return code
