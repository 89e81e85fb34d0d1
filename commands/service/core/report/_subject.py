"""Whom a report is about."""

from typing import Annotated

from commands.service.arguments import HOLDER
from commands.service.parameters import Argument, Option
from ledger.errors import BadInput
from projections.documents.templates import say
from projections.reports.scope import Scope

Subject = Annotated[str | None, Argument("NAME", HOLDER)]
Undone = Annotated[bool, Option(help="Show undone entries, and their undos, too.")]


def subject_of(scope: Scope, named_first: str | None) -> str:
    """Its argument, or else the first --character."""
    if named_first is not None:
        return named_first
    if not scope.wanted.about:
        raise BadInput("Name a character, account or faction.", say("`balance` lists them."))
    return scope.wanted.about[0]
