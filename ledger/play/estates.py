"""G10: what an heir still has of a retired character's."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ledger.engine.view import View
from ledger.items.item import Transfer, around, count_carried, holdings_of, transfers_in
from ledger.journal.entry import Entry
from ledger.money.purse import BOTTOMLESS, balance_of, payments_in
from ledger.world.heirs import MONEY, successor
from ledger.world.names import Named, kind_of


class Estate(NamedTuple):
    heir: str
    money: int
    # How many of each.
    items: dict[str, int]


def _revealed_since(view: View, who: str, retirement: Entry) -> Iterator[Transfer]:
    """What was still secret as they retired passed to the heir only as it was revealed."""
    for entry in view.entries(view.timeline.touching(Named.blank(who).id, retirement.number)):
        for step in entry.steps if entry.header.action == "prep.reveal" else ():
            if step.key == "item.inherited" and step.values["to"] == retirement.header.args["heir"]:
                yield Transfer(*(step.values[name] for name in Transfer._fields))


def estate_of(view: View, who: str, *, corrected: bool = True) -> Estate | None:
    """From their latest retirement, if it named an heir. If the heir has retired too, it is whoever came after."""
    entries = (view.entry(number) for number in reversed([*view.timeline.touching(Named.blank(who).id, 0)]))
    theirs = (each for each in entries if each.header.action == "character.retire")
    entry = next(
        (it for it in theirs if it.header.args["who"] == who and not view.undone_by(it.number)), None
    )
    if not (entry and entry.header.args.get("heir")):
        return None
    heir = successor(view, entry.header.args["heir"], entry.number)
    left = Counter[str]()
    if corrected:
        # Every command on a character loads this module, and only a return needs debts and amendments.
        from ledger.play.inheritance import corrections_to

        left = corrections_to(view, entry)
    money = max(left.pop(MONEY, 0) + sum(each.amount for each in payments_in(entry) if each.payer == who), 0)
    if kind_of(heir) not in BOTTOMLESS:
        money = min(money, max(balance_of(view, heir), 0))
    for each in (*transfers_in(entry), *_revealed_since(view, who, entry)):
        if each.origin == who:
            left[each.item] += each.count
    left = +left

    def comes_in_a_container(item: str) -> int:
        inside = (it for it in holdings_of(view, item) if not left.keys().isdisjoint(around(view, it.holder)))
        return sum(each.count for each in inside if heir in around(view, each.holder))

    items = {
        item: min(count, count_carried(view, heir, item) - comes_in_a_container(item))
        for item, count in left.items()
    }
    items = {item: count for item, count in items.items() if count}
    return Estate(heir, money, items) if heir != who else None
