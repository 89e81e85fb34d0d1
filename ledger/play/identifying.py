"""G12: some of one item turn out to be another."""

from ledger.counters.counter import count_of, fit, put, standing
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput
from ledger.items.actions import Moved, describe, moved
from ledger.items.item import ITEM, Item, counters_on, held_by, item_called, item_for, transfer
from ledger.world.names import WORLD, require


@action("item.identify")
class IdentifyItem(Action):
    """They stay where they are, with their contents and counters. A new name starts with the old one's value and note."""

    item: str
    origin: str
    name: str
    count: int = 1
    value: int | None = None
    note: str | None = None

    def perform(self, decision: Decision) -> Moved:
        was, known = require(decision, self.item, ITEM), item_called(decision, self.name)
        if known == self.item:
            raise BadInput(f"It is {was.name} already.")
        into = item_for(decision, self.name)
        decision.announce(
            "item.identified", "G12", item=self.item, into=into, count=self.count, origin=self.origin
        )
        transfer(decision, into, self.count, WORLD, self.origin)
        self._keep_its_state(decision, into)
        transfer(decision, self.item, self.count, self.origin, WORLD)
        terms = decision.rely_on(Item, known or self.item)
        value = terms.value if self.value is None else self.value
        note = terms.note if self.note is None else self.note
        if {"value": value, "note": note} != decision.rely_on(Item, into).state():
            decision.explain("item.described", item=into, **describe(decision, into, value, note).state())
        return moved(decision, into, self.count, self.origin)

    def _keep_its_state(self, decision: Decision, into: str) -> None:
        for each in held_by(decision, self.item):
            decision.explain(
                "item.repacked", "G12", item=each.item, count=each.count, origin=self.item, to=into
            )
            transfer(decision, each.item, each.count, self.item, into)
        for counter in counters_on(decision, self.item):
            if (own_most := count_of(decision, counter, self.item).high) is not None:
                fit(decision, counter, into, own_most)
            put(decision, counter, into, standing(decision, counter, self.item).value)
