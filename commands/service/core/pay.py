"""`pay`."""

from typing import Annotated

from commands.service.arguments import HOLDER, MONEY, Payer, Purpose
from commands.service.context import Context
from commands.service.core._amending import warning_if_paid_twice
from commands.service.declaring import Topic, change, owner_of
from commands.service.parameters import Argument
from ledger.errors import Remedies
from ledger.money.actions import Pay
from projections.documents.answer import Answer
from projections.money.purses import purses_now

TOPIC = Topic.MONEY


@change(players=owner_of("payer"))
def pay(
    context: Context,
    payer: Payer,
    payee: Annotated[str, Argument("TO", HOLDER)],
    amount: Annotated[
        int, Argument("AMOUNT", MONEY, "Such as 12gp 5sp. A bare number is the main coin.", joined=" ")
    ],
    purpose: Purpose = "",
) -> Answer:
    """Move money. `=world` stands for everyone who is not in the ledger."""
    paid = context.perform(Pay(payer, payee, amount, purpose))
    paid.report.say(purses_now(context.view, paid.outcome.balances))
    return paid.report.add(warning_if_paid_twice(context, paid.entry))


REMEDIES: Remedies = {
    "money.second_share": "Give a second share with `pay {payer} {who} AMOUNT`.",
    "money.short": 'They are {short} short. The GM can record any missing income with `pay "world" {who} {short}`.',
}
