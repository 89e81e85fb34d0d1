"""`split`."""

from typing import Annotated

from commands.service.arguments import HOLDER, Amount, Payer, Purpose
from commands.service.context import Context
from commands.service.declaring import Topic, change, owner_of
from commands.service.parameters import Argument
from ledger.engine.decision import FIRST_PARTY
from ledger.money.actions import Split
from ledger.world.attendance import present
from ledger.world.sheet import Sheet
from projections.purses import purses_now
from projections.report import Report

TOPIC = Topic.MONEY


@change(players=owner_of("payer"))
def split(
    context: Context,
    payer: Payer,
    amount: Amount,
    among: Annotated[
        list[str] | None, Argument("TO", HOLDER, "Default: the party's PCs who are present.")
    ] = None,
    purpose: Purpose = "",
) -> Report:
    """Share money equally. What is left over stays with the payer."""
    party = context.party or context.view.load(Sheet, payer).party or FIRST_PARTY
    shared = context.perform(Split(payer, amount, tuple(among or present(context.view, party)), purpose))
    return shared.report.say(purses_now(context.view, shared.outcome.balances))
