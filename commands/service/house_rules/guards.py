"""A guard adds a condition to a built-in command. It can only refuse."""

from collections.abc import Mapping
from typing import Any

from commands.service.arguments import MONEY
from commands.service.catalogue import command_named
from commands.service.context import Context
from commands.service.parameters import Parameter
from ledger.engine.view import View
from ledger.errors import BadInput, Unusable
from ledger.journal.encoding import Json
from ledger.rules.expressions import Evaluator
from ledger.rules.values import Money
from ledger.world.names import Named
from projections.documents.templates import say

# For all the guards on one command.
MOST_OPERATIONS = 5000


def objections(
    context: Context, command: str, arguments: Mapping[str, Any], guards: list[Json]
) -> list[tuple[str, str]]:
    """The rule and the words of each guard that is not met. One that cannot be worked out is not met."""
    view, found = context.view, []
    names = {each.name: _seen(view, each, arguments[each.name]) for each in command_named(command).parameters}
    evaluator = Evaluator(view, context.party_meant, MOST_OPERATIONS)
    for guard in guards:
        try:
            objection = evaluator.objection(guard, names)
        except Unusable:
            raise
        except BadInput as error:
            objection = say("A guard on {:command} cannot be worked out. {}", command, error.message).plain
        if objection is not None:
            found.append((guard["rule"], objection))
    return found


def _seen(view: View, parameter: Parameter, value: Any) -> Any:
    """An argument as an expression sees it: a name, not an id."""
    kind = parameter.declared.type
    if isinstance(value, list | tuple):
        return [_seen(view, parameter, each) for each in value]
    if isinstance(value, str) and kind and kind.read:
        return view.load(Named, value).name or value
    if isinstance(value, int) and kind and kind.name == MONEY.name:
        return Money(value)
    return value if isinstance(value, str | int) else None
