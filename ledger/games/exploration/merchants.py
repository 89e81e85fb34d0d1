"""E4 and E6: trading with a Jack, who stays on the grid until the job ends."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ledger.effects.applying import Applied, apply_effects, effects_are_applied
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy
from ledger.folding import fold
from ledger.games.exploration import prompts
from ledger.games.exploration.job import Job, bring_home, face_up, for_own_party, resume
from ledger.games.exploration.portions import Portions, totalled
from ledger.games.exploration.prompts import Wares
from ledger.games.exploration.rules import MERCHANT, kind_of_card
from ledger.money.purse import money, pay
from ledger.values import Inline
from ledger.world.names import WORLD, kind_of
from ledger.world.sheet import acting_pc


class Deal(NamedTuple):
    cell: str
    card: str
    amount: int
    goods: str
    gained: dict[str, int]


class Bought(NamedTuple):
    deal: Inline[Deal]
    missing: dict[str, int]
    applied: Sequence[Applied] = ()


def merchant_meant(job: Job, typed: str | None) -> str | None:
    """The cell that was named, or else the latest, if it holds a merchant."""
    cells = job.flipped if typed is None else [cell for cell in job.flipped if cell == job.cell(typed)]
    return job.latest(cells, lambda card: kind_of_card(card) == MERCHANT)


def wares_left(view: View, job: Job, cell: str) -> Wares | None:
    """What a merchant still has. None where any deal will do: the row sets no prices, or effects are not applied."""
    found = prompts.prompt_for(view, job.cards[cell])
    try:
        wares = prompts.wares_in(view, found.row) if found else None
    except BadInput:
        # The table came in before effects were turned on, or before the coins were changed.
        return None
    if wares is None or not effects_are_applied(view):
        return None
    portions = max(0, wares.portions - job.portions_sold.get(cell, 0))
    return wares._replace(portions=portions, goods="" if cell in job.goods_sold else wares.goods)


def _names(typed: str, goods: str) -> bool:
    """Whether "a net" means the "sturdy net"."""
    words = set(re.findall(r"\w+", fold(typed))) - {"a", "an", "the", "some"}
    return bool(words) and words <= set(re.findall(r"\w+", fold(goods)))


@action("explore.buy")
class Buy(Action):
    payer: str
    # By default, the merchant's price.
    amount: int | None = None
    goods: str = ""
    portions: Portions = ()
    cell: str | None = None

    def perform(self, decision: Decision) -> Bought:
        pc = self.payer if kind_of(self.payer) == "pc" else None
        if pc:
            acting_pc(decision, pc)
        job, bought = resume(decision), totalled(self.portions)
        if not (bought or self.goods.strip()):
            raise BadInput("Say what is bought.", Remedy("explore.name_goods"))
        cell, count = self._merchant(decision, job), sum(bought.values())
        wares = wares_left(decision, job, cell)
        amount = self._at_their_price(decision, cell, wares, count) if wares else self.amount
        if amount is None:
            raise BadInput(f"The merchant at {cell} has no price for that.", Remedy("explore.name_amount"))
        own_goods = wares if wares and _names(self.goods, wares.goods) else None
        goods = own_goods.goods if own_goods else self.goods

        pay(decision, self.payer, WORLD, amount, goods or ", ".join(bought))
        if job.outcomes.get(cell) != "traded":
            job.settle(cell, "traded")
        if wares:
            job.sell(cell, count, bool(own_goods))
        bring_home(decision, job, bought)
        deal = Deal(cell, job.cards[cell], amount, goods, bought)
        decision.announce("explore.bought", "E4", payer=self.payer, **deal._asdict())
        applied = (
            apply_effects(decision, own_goods.grants, pc, f"the merchant at {cell}") if own_goods else []
        )
        return Bought(deal, job.missing, tuple(applied))

    def _merchant(self, decision: Decision, job: Job) -> str:
        named = None if self.cell is None else face_up(decision, job, self.cell)
        cell = merchant_meant(job, named)
        if cell is None:
            where = f"at {named}" if named else "on the grid yet"
            hint = [Remedy("explore.pay_elsewhere"), for_own_party(decision, Remedy("pantry.add_bought"))]
            raise Refused("E4", f"There is no merchant {where}.", hint)
        return cell

    def _at_their_price(self, decision: Decision, cell: str, wares: Wares, count: int) -> int | None:
        """E6: a merchant sells what the row offers, at its price."""
        offer, wants_goods = _offer(decision, wares), bool(self.goods.strip())
        if count > wares.portions or (wants_goods and not _names(self.goods, wares.goods)):
            decision.refuse("E6", f"The merchant at {cell} has {offer}.", Remedy("explore.buy_wares"))
            return self.amount
        price = count * wares.each + (wares.price if wants_goods else 0)
        if self.amount not in (None, price):
            message = f"The merchant at {cell} asks {money(decision, price)} for that."
            decision.refuse("E6", message, Remedy("explore.pay_the_price"))
        return price if self.amount is None else self.amount


def _offer(view: View, wares: Wares) -> str:
    parts = []
    if wares.portions:
        portions = "1 portion" if wares.portions == 1 else f"{wares.portions:,} portions"
        parts.append(f"{portions} at {money(view, wares.each)} each")
    if wares.goods:
        parts.append(f"the {wares.goods} for {money(view, wares.price)}")
    return "only " + " and ".join(parts) if parts else "sold out"
