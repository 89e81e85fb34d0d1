"""The entry point: exit 0 is done, 1 is refused or a check failed, 2 is not understood."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from commands.framework.dispatch import carry_out, file_trouble
from commands.framework.output import print_error, print_report
from commands.framework.root import parse
from commands.framework.verbs import Kind
from ledger.errors import BadInput, LedgerError, Refused
from ledger.store.location import without_passwords

INTERRUPTED = 130


def run(words: Sequence[str]) -> int:
    as_json = "--json" in words
    try:
        request = parse(words or ["--help"])
        if isinstance(request, int):
            return request
        as_json = request.shared.as_json
        report = carry_out(request)
    except LedgerError as error:
        error.message = without_passwords(error.message)
        print_error(error, as_json=as_json)
        return 1 if isinstance(error, Refused) else 2
    except OSError as error:
        print_error(file_trouble(error), as_json=as_json)
        return 2
    code = 0 if report.ok else 1
    try:
        print_report(report, as_json=as_json)
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        # A failure here must not lead anyone to record the same thing again.
        recorded = request.verb.kind is not Kind.READ and report.data.get("entry")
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
