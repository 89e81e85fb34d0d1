"""`rules remove`."""

from typing import Annotated

from commands.service.context import Context
from commands.service.declaring import change
from commands.service.parameters import Argument, ValueType
from ledger.engine.view import View
from ledger.errors import choose
from ledger.rules.actions import RemoveRules
from ledger.rules.book import rule_files
from projections.documents.answer import Answer


def _names(view: View) -> list[str]:
    return [file.key for file in rule_files(view)]


IN_FORCE = ValueType("rule file", lambda view, typed: choose(typed, _names(view), "rule file"), _names)


@change()
def remove(context: Context, name: Annotated[str, Argument("NAME", IN_FORCE)]) -> Answer:
    """End a file's moves and guards. Its counters, clocks, decks and tables stay."""
    return context.do(RemoveRules(name))
