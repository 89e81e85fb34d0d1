"""`split`."""

from contextlib import suppress
from typing import Annotated

from commands.service.arguments import HOLDER, Amount, Purpose, names_of
from commands.service.context import Context
from commands.service.core._amending import warning_if_paid_twice
from commands.service.declaring import Topic, change, owner_of
from commands.service.parameters import Argument
from ledger.errors import BadInput
from ledger.money.actions import Split
from ledger.world.names import HOLDERS, bearer_of
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer
from projections.money.purses import purses_now

TOPIC = Topic.MONEY


def _more_money(context: Context, word: str) -> int:
    """The 4sp of `split Kitty 20gp 4sp`. It must name its coin, and be nobody's name."""
    if word[:1].isdigit() and word[-1].isalpha() and not bearer_of(context.view, word, "pc"):
        with suppress(BadInput):
            return context.money(word)
    return 0


@change(players=owner_of("payer"))
def split(
    context: Context,
    payer: Annotated[str, Argument("FROM", HOLDER, "Whose money it is. Loot comes from `=world`.")],
    amount: Amount,
    among: Annotated[
        list[str] | None, Argument("TO", names_of(*HOLDERS), "Default: the party's PCs who are present.")
    ] = None,
    purpose: Purpose = "",
) -> Answer:
    """Share money equally. What is left over stays with the payer."""
    typed = list(among or ())
    while typed and (more := _more_money(context, typed[0])):
        amount, typed = amount + more, typed[1:]
    holders = [*map(context.holder, typed)] or context.pcs_present(
        context.party or context.view.load(Sheet, payer).party or context.party_to_receive()
    )
    shared = context.perform(Split(payer, amount, tuple(holders), purpose))
    shared.report.say(purses_now(context.view, shared.outcome.balances))
    return shared.report.add(warning_if_paid_twice(context, shared.entry))
