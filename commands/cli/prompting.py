"""Asking for the table's cards and dice. The action starts afresh after each answer, so no lock is held."""

import sys
from collections.abc import Callable
from getpass import getpass

from commands.cli.output import print_error
from commands.service.host import Request
from ledger.engine.supply import Impossible, Missing, Need
from ledger.errors import BadInput, Unusable
from projections.documents.answer import Answer
from projections.documents.controls import visible


def ask_until_done(attempt: Callable[[Request], Answer], request: Request) -> Answer:
    """Make a change, prompting for each card or die that the table has to supply."""
    try:
        return attempt(request)
    except Missing as first:
        if not first.ask_the_table:
            raise
        missing = first
    while True:
        need, options = missing.need, request.options
        answer = _ask(need)
        if answer is None:
            raise missing
        if need.what == "card":
            answered = request._replace(options=options._replace(cards=[*(options.cards or ()), answer]))
        else:
            answered = request._replace(options=options._replace(dice=[*(options.dice or ()), answer]))
        try:
            return attempt(answered)
        except Missing as further:
            request, missing = answered, further
        except Unusable:
            raise
        except (Impossible, BadInput) as error:
            if need.secret and isinstance(error, BadInput):
                # The message would repeat what was typed.
                error = BadInput(f"That could not be read as {need}.")
            if not sys.stdin.isatty():
                raise error from None
            print_error(error, as_json=False)


def _ask(need: Need) -> str | None:
    words = visible(str(need))
    prompt = f"{words[0].upper()}{words[1:]}{' (face down, not shown)' * need.secret}: "
    if need.secret and sys.stdin.isatty():
        try:
            return getpass(prompt, stream=sys.stderr)
        except EOFError:
            return None
    sys.stderr.write(prompt if sys.stdin.isatty() else prompt + "\n")
    sys.stderr.flush()
    return sys.stdin.readline() or None
