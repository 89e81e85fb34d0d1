"""`balance`."""

from typing import Annotated

from commands.service.arguments import HOLDER
from commands.service.context import Context
from commands.service.declaring import Topic, any_player, read
from commands.service.parameters import Argument
from ledger.world.sheet import members
from projections.documents.answer import Answer
from projections.money.balances import balances

TOPIC = Topic.MONEY


@read(players=any_player)
def balance(context: Context, names: Annotated[list[str] | None, Argument("NAME", HOLDER)] = None) -> Answer:
    """Who has what, and what they owe."""
    only = [*(names or ()), *(members(context.view, context.party) if context.party else ())]
    report = balances(context.view, context.model, only)
    if not (context.view.has_played("debt") or context.view.has_played("consequence")):
        return report
    # Only a campaign with debts need import this.
    from projections.dues.owing import owing

    return report.add(owing(context.view, [*only, *filter(None, [context.party])]))
