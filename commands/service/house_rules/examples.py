"""Playing the examples in a rule file, each in a scratch campaign that is never saved."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from commands.service.actors import Actor
from commands.service.admission import carry_out
from commands.service.catalogue import command_named
from commands.service.command_file import split
from commands.service.context import Context, supply_for
from commands.service.declaring import Kind
from commands.service.host import Host, Request
from commands.service.house_rules.files import Found, add_file
from commands.service.house_rules.shape import at
from commands.service.options import Options
from ledger.campaign import StoredCampaign
from ledger.engine.decision import FIRST_PARTY
from ledger.engine.view import View
from ledger.errors import BadInput, LedgerError, Refused
from ledger.journal.encoding import Json
from ledger.rules.actions import document_in
from ledger.rules.expressions import Evaluator
from ledger.rules.moving import MOST_OPERATIONS
from ledger.store.files import blank_store
from projections.documents.templates import say

AUTHOR = Actor("example")
# For all of a file's examples together.
MOST_EVENTS = 20_000
MOST_STEPS = 200


class Played(NamedTuple):
    about: str
    # Where and how it went wrong, if it did.
    problem: str | None


@contextmanager
def scratch(found: Found, host: Host) -> Iterator[Context]:
    """A new campaign that has the file. Its commands can reach no file."""
    with closing(StoredCampaign(blank_store())) as stored, stored.changing(save=False) as work:
        context = Context(work, AUTHOR, Options(), Host(host.parse))
        command_named("init").function(context, "Example")
        add_file(context, found)
        yield context


def play_examples(found: Found, examples: list[Json], host: Host) -> Iterator[Played]:
    if sum(len(example["steps"]) for example in examples) > MOST_STEPS:
        raise BadInput(f"{found.name}: Its examples can have at most {MOST_STEPS} steps in all.")
    events = 0
    for number, example in enumerate(examples, 1):
        problem = None
        with scratch(found, host) as context:
            evaluator = Evaluator(context.view, FIRST_PARTY, MOST_OPERATIONS, document_in(found.text))
            try:
                for place, step in enumerate(example["steps"], 1):
                    with at(f"step {place} ({step['do']})"):
                        if events > MOST_EVENTS:
                            raise BadInput(f"A file's examples can record at most {MOST_EVENTS:,} events.")
                        events += _play(context.view, context.host, step, evaluator)
            except LedgerError as error:
                problem = error.message
        yield Played(example.get("about", f"Example {number}"), problem)


def _play(view: View, host: Host, step: Json, evaluator: Evaluator) -> int:
    """Raises unless the step goes as it says. Returns how many events it recorded."""
    request = _request(host, step["do"])
    context = Context(view, AUTHOR.under(request.options), request.options, host)
    context.supply = supply_for(request.options, deal=True)
    try:
        result = carry_out(context, request).data
    except Refused as error:
        result = {"error": {"rule": error.rule, "message": error.message}}
    refusal = result.get("error")
    if refusal and (refusal["rule"] is None or refusal["rule"] != step.get("refused")):
        raise BadInput(f"It is refused under {refusal['rule'] or 'no rule'}: {refusal['message']}")
    if not refusal and "refused" in step:
        raise BadInput(f"It should be refused under {step['refused']}, but it is accepted.")
    if "expect" in step and not evaluator.holds(step["expect"], {"result": result}):
        raise BadInput(f'"{step["expect"]}" is not so. The result is {result}.')
    return sum(len(each.entry.events) for each in context.performed)


def _request(host: Host, command: str) -> Request:
    words = split(command)
    if words and not {"--help", "-h"} & set(words):
        request = host.parse(words)
        if command_named(request.command).kind is Kind.CHANGE:
            return request
    raise BadInput(
        "An example's step must be a command that changes something.", say("Look at things with `=expect`.")
    )
