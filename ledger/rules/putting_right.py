"""A change that is stopped once the ledger has dealt. A refusal would give a free roll, so it is left pending."""

from ledger.consequences.consequence import bring_about
from ledger.counters.actions import SetCounter
from ledger.counters.counter import standing
from ledger.engine.action import Action
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import LedgerError, Unusable
from ledger.items.actions import AddItem, GiveItem
from ledger.items.item import transfers_among
from ledger.journal.encoding import decode
from ledger.money.actions import Pay
from ledger.money.purse import DEBITED, money
from ledger.rules.objection import Objection, of_its_own_accord, why_stopped
from ledger.rules.rewinding import Rewinder
from ledger.world.names import WORLD, name_of

PURPOSE = "a house rule"


def leave_pending(decision: Decision, what: str, error: LedgerError, who: str | None = None) -> None:
    terms = {"kind": "story", "text": f"{what} ({why_stopped(error)})"}
    consequence = bring_about(decision, terms, who or decision.party)
    decision.announce("consequence.arose", error.rule, id=consequence.number, terms=consequence.terms)


def put_right(decision: Decision, rewinder: Rewinder, objection: Objection, start: int) -> None:
    """Reverse what a guard objects to. For a limit, reverse each change that raised it, the latest first."""
    view, reversed_ = View(decision.timeline), []
    is_guard = objection.place is not None
    places = [objection.place or 0] if is_guard else range(len(decision.events) - 1, start - 1, -1)
    for place in places:
        excess, mark = objection.excess(view), rewinder.mark()
        if (is_guard or excess) and (found := _reversal(decision, rewinder, place)):
            if _succeeds(decision, found[0]) and (is_guard or objection.excess(view) < excess):
                reversed_.append(found[1])
            else:
                rewinder.take_back(mark)
    leave_pending(decision, "; ".join(reversed_) or "the GM is to put this right", objection.refusal)


def _succeeds(decision: Decision, action: Action) -> bool:
    try:
        with of_its_own_accord(decision):
            action.perform(decision)
    except Unusable:
        raise
    except LedgerError:
        return False
    return True


def _reversal(decision: Decision, rewinder: Rewinder, place: int) -> tuple[Action, str] | None:
    """What takes back the event at that place, and the change in words."""
    row = decision.events[place]
    key, fields = row.originator_id.partition(":")[2], decode(row.state)
    if row.topic == DEBITED:
        payee, amount = fields["payee"], fields["amount"]
        what = f"{name_of(decision, key)} is to pay {name_of(decision, payee)} {money(decision, amount)}"
        return Pay(payee, key, amount, PURPOSE), what
    for item, count, origin, to in transfers_among([row]):
        name = name_of(decision, item)
        what = f"{count} {name} is to go from {name_of(decision, origin)} to {name_of(decision, to)}"
        if to == WORLD:
            return AddItem(name, origin, count, purpose=PURPOSE), what
        return GiveItem(item, to, origin, count, PURPOSE), what
    if row.topic == "counter.counted":
        counter, _, holder = key.partition("/")
        with rewinder.at(place):
            was = standing(View(decision.timeline), counter, holder).value
        what = f"{name_of(decision, holder)}'s {name_of(decision, counter)} is to be {fields['value']}"
        return SetCounter(counter, was, (holder,), purpose=PURPOSE), what
    return None
