"""The guards that are asked as their command is given. For the others, see `ledger.rules.guards`."""

from collections.abc import Mapping
from typing import Any

from commands.service.arguments import MONEY
from commands.service.catalogue import command_named
from commands.service.context import Context
from commands.service.parameters import Parameter
from ledger.engine.view import View
from ledger.journal.encoding import Json
from ledger.rules.book import RuleFile
from ledger.rules.guards import refusal_by
from ledger.rules.values import Money
from ledger.world.names import Named


def objections(
    context: Context, command: str, arguments: Mapping[str, Any], guards: list[tuple[RuleFile, Json]]
) -> list[tuple[str, str]]:
    """The rule and the words of each guard that is not met."""
    view = context.view
    names = {each.name: _seen(view, each, arguments[each.name]) for each in command_named(command).parameters}
    refusals = (refusal_by(view, context.party_meant, file, guard, names) for file, guard in guards)
    return [(str(each.rule), each.message) for each in refusals if each]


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
