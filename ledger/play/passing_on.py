"""G10, G18: what a late entry brings to a character who has retired since goes on to their heir."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.items.item import count_held, inherit, transfers_in
from ledger.journal.entry import Entry
from ledger.money.purse import balance_of, pay, payments_in
from ledger.play.earlier import is_by_then
from ledger.world.calendar import Moment
from ledger.world.heirs import MONEY, PASS_ON, RETIRE, Bequest, Legacy, succession
from ledger.world.names import Named, name_of
from ledger.world.session import Session


class PassedOn(NamedTuple):
    inherited: int


def gains_of(entry: Entry, who: str) -> Counter[str]:
    """By item, or MONEY. What they lost is below zero."""
    gains = Counter[str]()
    for payer, payee, amount, _ in payments_in(entry):
        gains[MONEY] += amount * ((payee == who) - (payer == who))
    for item, count, origin, to in transfers_in(entry):
        gains[item] += count * ((to == who) - (origin == who))
    return gains


def _may_follow(view: View, retirement: Entry, moment: Moment) -> bool:
    """On the day of a retirement, or in its game session, what they did came first."""
    header = retirement.header
    if moment.unit == "day":
        return not is_by_then(view, retirement, Moment("day", moment.number - 1))
    if header.happened:
        return header.happened == str(moment) or not is_by_then(view, retirement, moment)
    return retirement.number > (view.load(Session, str(moment.number)).first_entry or 0)


def heirs_since(view: View, who: str, moment: Moment) -> Iterator[Bequest]:
    """How what they had at that moment has passed from heir to heir."""
    named = view.load(Named, who)
    for entry in view.entries(view.timeline.touching(named.id, 0)) if named.retired else ():
        is_theirs = entry.header.action == RETIRE and entry.header.args["who"] == who
        if is_theirs and _may_follow(view, entry, moment):
            return succession(view, who, entry.number - 1)
    return iter(())


@action(PASS_ON)
class PassOn(Action):
    """It adds to the retirement that it corrects. From then on, the heir answers for their part in `entry` (G15)."""

    entry: int
    who: str
    heir: str

    def perform(self, decision: Decision) -> PassedOn:
        if not decision.rely_on(Named, self.who).retired:
            raise BadInput(f"{name_of(decision, self.who)} has not been retired.")
        decision.rely_on(Legacy, str(decision.number)).leave(self.who, self.heir)
        decision.announce("character.passed_on", "G10", who=self.who, heir=self.heir, entry=self.entry)
        gains = +gains_of(decision.entry(self.entry), self.who)
        if money := min(gains.pop(MONEY, 0), max(balance_of(decision, self.who), 0)):
            pay(decision, self.who, self.heir, money, "inheritance")
            decision.announce("character.inherited", "G10", heir=self.heir, amount=money)
        for item, gain in gains.items():
            if count := min(gain, count_held(decision, self.who, item)):
                inherit(decision, item, count, self.who, self.heir)
        return PassedOn(money)
