"""Finding, giving, using, buying and selling things."""

from typing import NamedTuple

from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, Remedy
from ledger.items.item import ITEM, Item, count_held, grant, item_for, owner_of, take, transfer
from ledger.money.purse import balance_of, money, pay
from ledger.world.names import HOLDERS, WORLD, kind_of, name_of, require
from ledger.world.settings import COINS, HouseRule
from ledger.world.sheet import Sheet


class Moved(NamedTuple):
    name: str
    count: int  # type: ignore[assignment]
    # How many each side now has, and after a trade what is in each purse.
    held: dict[str, int]
    balances: dict[str, int] = {}  # noqa: RUF012


class Described(NamedTuple):
    name: str
    value: int | None
    note: str


def moved(decision: Decision, item: str, count: int, *holders: str) -> Moved:
    owners = (owner_of(decision, ref) for ref in holders)
    parties = (ref if kind_of(ref) == "party" else decision.load(Sheet, ref).party for ref in owners)
    decision.side_with(next(filter(None, parties), None))
    held = {name_of(decision, ref): count_held(decision, ref, item) for ref in holders if ref != WORLD}
    return Moved(name_of(decision, item), count, held)


def describe(decision: Decision, item: str, value: int | None, note: str | None) -> Item:
    """What is None stays as it was."""
    described = decision.rely_on(Item, item)
    if value is not None:
        # A value means what it does only in this coinage.
        decision.rely_on(HouseRule, COINS.name)
    described.describe(described.value if value is None else value, described.note if note is None else note)
    return described


@action("item.add")
class AddItem(Action):
    """A name that is known already means more of the same thing."""

    name: str
    to: str
    count: int = 1
    value: int | None = None
    note: str = ""
    purpose: str = ""

    def perform(self, decision: Decision) -> Moved:
        item = grant(decision, self.to, self.name, self.count, self.purpose)
        if self.value is not None or self.note:
            known, name = decision.rely_on(Item, item), name_of(decision, item)
            remedy = Remedy("item.differs", item=name)
            if known.value is not None and self.value not in (None, known.value):
                raise BadInput(
                    f"{name} is known already, and is worth {money(decision, known.value)}.", remedy
                )
            if known.note and self.note not in ("", known.note):
                raise BadInput(f'{name} is known already, with the note "{known.note}".', remedy)
            describe(decision, item, self.value, self.note or None)
            decision.explain("item.described", item=item, **known.state())
        return moved(decision, item, self.count, self.to)


@action("item.set")
class DescribeItem(Action):
    item: str
    value: int | None = None
    note: str | None = None

    def perform(self, decision: Decision) -> Described:
        name = require(decision, self.item, ITEM).name
        if self.value is None and self.note is None:
            raise BadInput("Nothing was given to set.", Remedy("item.set_something"))
        now = describe(decision, self.item, self.value, self.note)
        decision.announce("item.described", item=self.item, **now.state())
        return Described(name, now.value, now.note)


@action("item.give")
class GiveItem(Action):
    item: str
    origin: str
    to: str
    count: int = 1
    purpose: str = ""

    def perform(self, decision: Decision) -> Moved:
        transfer(decision, self.item, self.count, self.origin, self.to)
        decision.announce("item.given", "G12", **vars(self))
        return moved(decision, self.item, self.count, self.origin, self.to)


@action("item.use")
class UseItem(Action):
    item: str
    origin: str
    count: int = 1
    purpose: str = ""

    def perform(self, decision: Decision) -> Moved:
        take(decision, self.origin, self.item, self.count, self.purpose)
        return moved(decision, self.item, self.count, self.origin)


def _purse_of(decision: Decision, holder: str) -> str:
    """G14: a party has no purse. A place's dealings are the world's, and a container's are its owner's."""
    holder = owner_of(decision, holder)
    if kind_of(holder) == "party":
        raise BadInput(f"{name_of(decision, holder)} has no purse.", Remedy("item.name_purse"))
    return holder if kind_of(holder) in HOLDERS else WORLD


def _trade(
    decision: Decision, key: str, item: str, terms: "BuyItem | SellItem", payer: str, payee: str
) -> Moved:
    """G12: the thing and the money move in one entry."""
    transfer(decision, item, terms.count, terms.origin, terms.to)
    pay(decision, payer, payee, terms.price, terms.purpose or name_of(decision, item))
    decision.announce(
        key,
        "G12",
        item=item,
        count=terms.count,
        origin=terms.origin,
        to=terms.to,
        price=terms.price,
        payer=payer,
        payee=payee,
        purpose=terms.purpose,
    )
    balances = {name_of(decision, ref): balance_of(decision, ref) for ref in (payer, payee)}
    return moved(decision, item, terms.count, terms.origin, terms.to)._replace(balances=balances)


@action("item.buy")
class BuyItem(Action):
    """The price is for the lot. `purse` pays in the buyer's place."""

    name: str
    to: str
    price: int
    count: int = 1
    origin: str = WORLD
    purse: str | None = None
    purpose: str = ""

    def perform(self, decision: Decision) -> Moved:
        payer, payee = self.purse or _purse_of(decision, self.to), _purse_of(decision, self.origin)
        return _trade(decision, "item.bought", item_for(decision, self.name), self, payer, payee)


@action("item.sell")
class SellItem(Action):
    """The price is for the lot. `purse` is paid in the seller's place."""

    item: str
    origin: str
    price: int
    count: int = 1
    to: str = WORLD
    purse: str | None = None
    purpose: str = ""

    def perform(self, decision: Decision) -> Moved:
        payer, payee = _purse_of(decision, self.to), self.purse or _purse_of(decision, self.origin)
        return _trade(decision, "item.sold", self.item, self, payer, payee)
