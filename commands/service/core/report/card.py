"""`report card`."""

from typing import Annotated

from commands.service.parameters import Argument
from commands.service.reports import report_command
from projections.cards.reports import life_of_card
from projections.documents.answer import Answer
from projections.reports.scope import Scope


@report_command
def card(scope: Scope, name: Annotated[str, Argument("CARD", joined=" ")]) -> Answer:
    """The life of one card, in every deck and game."""
    return life_of_card(scope, name)
