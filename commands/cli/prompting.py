"""Asking for cards, dice and an import's answers. The action starts afresh after each answer, so no lock is held."""

import sys
from collections.abc import Callable
from getpass import getpass

from commands.cli.output import print_blocks, print_error
from commands.service.host import Request
from ledger.engine.supply import Impossible, Missing, Need
from ledger.errors import BadInput, Unusable
from ledger.journal.encoding import Json
from projections.documents.answer import Answer
from projections.documents.blocks import lined_up, under
from projections.documents.controls import visible


def ask_until_done(attempt: Callable[[Request], Answer], request: Request) -> Answer:
    """Make a change, prompting for each card or die that the table has to supply."""
    try:
        return _with_doubts_settled(attempt, request)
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


def _with_doubts_settled(attempt: Callable[[Request], Answer], request: Request) -> Answer:
    """An import's questions are asked one at a time, since each answer may change the rest."""
    is_attended = sys.stdin.isatty() and sys.stderr.isatty() and not request.options.as_json
    while True:
        try:
            return attempt(request)
        except BadInput as error:
            answer = _settle(error.facts["doubts"][0]) if is_attended and "doubts" in error.facts else None
            if answer is None:
                raise
        answers = [*request.arguments.get("answer", ()), answer]
        request = request._replace(arguments=request.arguments | {"answer": answers})


def _settle(doubt: Json) -> str | None:
    """What --answer would take. There is no default, so a stray Enter decides nothing."""
    names = {str(number): each["name"] for number, each in enumerate(doubt["answers"], 1)}
    choices = lined_up(zip(names, (each["result"] for each in doubt["answers"]), strict=True), right=[0])
    print_blocks([under(choices, lead=doubt["cause"])], sys.stderr, wraps=True)
    while True:
        sys.stderr.write(f"Type 1 to {len(names)}, or q to stop: ")
        sys.stderr.flush()
        typed = (sys.stdin.readline() or "q").strip().lower()
        if typed == "q":
            return None
        if typed in (*names, *names.values()):
            return f"{doubt['key']}={names.get(typed, typed)}"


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
