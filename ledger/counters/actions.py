"""Making counters, and changing what holders have of them."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.counters.counter import (
    CHARACTER,
    LARGEST,
    PARTY,
    SCOPES,
    Counter,
    adjust,
    check_holder,
    count_of,
    counter_of,
    fit,
    holders_of,
    keeping_values,
    put,
    standing,
)
from ledger.counters.late import Late
from ledger.counters.recounting import ADDED, SET, SPENT
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Remedy, choose, within
from ledger.folding import fold
from ledger.items.item import owner_of
from ledger.journal.encoding import Json
from ledger.world.names import (
    LONGEST_NAME,
    Added,
    add_named,
    kind_of,
    name_of,
    require,
    require_in_use,
)
from ledger.world.sheet import Sheet


class Counted(NamedTuple):
    name: str
    # By holder.
    values: dict[str, int]


def make_counter(
    decision: Decision,
    name: str,
    scope: str = CHARACTER,
    *,
    start: int = 0,
    low: int = 0,
    high: int | None = None,
    resets: Sequence[str] = (),
    stated: bool | None = None,
) -> str:
    """Define a counter, and return its id. The caller tells of it."""
    ref = add_named(decision, "counter", name)
    define_counter(decision, ref, scope, start=start, low=low, high=high, resets=resets, stated=stated)
    return ref


def define_counter(
    decision: Decision,
    ref: str,
    scope: str,
    *,
    start: int,
    low: int,
    high: int | None,
    resets: Sequence[str],
    stated: bool | None = None,
) -> None:
    """Give a counter its terms, or new ones."""
    _check_bounds(start, low, high)
    words = list(dict.fromkeys(map(fold, resets)))
    for word in words:
        within(len(word), 1, LONGEST_NAME, "The length of a word that resets a counter")
    decision.rely_on(Counter, ref).define(
        choose(scope, SCOPES, "kind of holder"), start, low, high, words, stated
    )


def _check_bounds(start: int, low: int, high: int | None) -> None:
    top = within(LARGEST if high is None else high, -LARGEST, LARGEST, "A counter's maximum")
    if within(low, -LARGEST, LARGEST, "A counter's minimum") > top:
        raise BadInput(
            f"The bounds are the wrong way round: the minimum is {low:,}, and the maximum {top:,}."
        )
    within(start, low, top, "A counter's start")


def _for_holders(decision: Decision, ref: str, holders: Sequence[str]) -> None:
    if not holders:
        raise BadInput("Nobody is named, and no PC is present.")
    for holder in holders:
        if holders.count(holder) > 1:
            raise BadInput(f"{name_of(decision, holder)} is named twice.")
        check_holder(decision, ref, holder)
    first = owner_of(decision, holders[0])
    decision.side_with(first if kind_of(first) == PARTY else decision.load(Sheet, first).party)


def announce_values(
    decision: Decision, key: str, ref: str, holders: Sequence[str], **more: object
) -> Counted:
    values = [standing(decision, ref, holder).value for holder in holders]
    decision.announce(key, "G13", counter=ref, holders=holders, values=values, **more)
    names = (name_of(decision, holder) for holder in holders)
    return Counted(name_of(decision, ref), dict(zip(names, values, strict=True)))


@action("counter.new")
class NewCounter(Action):
    name: str
    scope: str = CHARACTER
    start: int = 0
    low: int = 0
    high: int | None = None
    resets: tuple[str, ...] = ()
    # Whether the start was chosen, which a start of 0 does not show.
    stated: bool = False

    def perform(self, decision: Decision) -> Added:
        ref = make_counter(
            decision,
            self.name,
            self.scope,
            start=self.start,
            low=self.low,
            high=self.high,
            resets=self.resets,
            stated=self.stated or None,
        )
        decision.announce("counter.made", "G13", counter=ref, **decision.load(Counter, ref).terms())
        return Added(name_of(decision, ref))


@action("counter.change")
class ChangeCounter(Action):
    """What is None stays as it is, unless `clear` names it: "start", "max" or "reset"."""

    counter: str
    start: int | None = None
    low: int | None = None
    high: int | None = None
    resets: tuple[str, ...] | None = None
    clear: tuple[str, ...] = ()

    def perform(self, decision: Decision) -> Added:
        name, was = require(decision, self.counter, "counter").name, counter_of(decision, self.counter)
        require_in_use(decision, self.counter)
        for term, given in (("start", self.start), ("max", self.high), ("reset", self.resets)):
            if term in self.clear and given is not None:
                raise BadInput(f"The {term} cannot be both given and cleared.")
        before = was.terms(), was.has_own_start
        low = was.low if self.low is None else self.low
        high = self.high if self.high is not None or "max" in self.clear else was.high
        stated = self.start is not None or (was.has_own_start and "start" not in self.clear)
        start = was.start if self.start is None else self.start
        resets = () if "reset" in self.clear else self.resets or was.resets
        self._check_own_maximums(decision, low)
        with keeping_values(decision, self.counter):
            define_counter(
                decision,
                self.counter,
                was.scope,
                start=start if stated else max(low, min(0, high or 0)),
                low=low,
                high=high,
                resets=resets,
                stated=stated,
            )
        if before == (was.terms(), stated):
            raise BadInput(f"That changes nothing about {name}.", Remedy("counter.change_something"))
        decision.announce("counter.changed", "G13", counter=self.counter, **was.terms())
        return Added(name)

    def _check_own_maximums(self, view: View, low: int) -> None:
        for holder in holders_of(view, self.counter):
            if (most := count_of(view, self.counter, holder).high) is not None and most < low:
                raise BadInput(
                    f"{name_of(view, holder)}'s own maximum is {most:,}, which is below that minimum."
                )


@action("counter.add")
class AddToCounter(Action):
    """Each holder gets the whole amount. Adding stops at a bound, and the amount may be negative."""

    counter: str
    amount: int
    holders: tuple[str, ...]
    purpose: str = ""
    # G18: if it is recorded late, it is worked in where it belongs.
    in_place: bool = False

    def perform(self, decision: Decision) -> Counted:
        if not within(self.amount, -LARGEST, LARGEST, "The amount"):
            raise BadInput("The amount cannot be 0.")
        _for_holders(decision, self.counter, self.holders)
        told: Json = {"amount": self.amount, "purpose": self.purpose}
        if self.in_place and (late := Late.of(decision)):
            told |= late.change(self.counter, self.holders, ADDED, amount=self.amount)
        else:
            stopped = []
            for holder in self.holders:
                whole = standing(decision, self.counter, holder).value + self.amount
                if adjust(decision, self.counter, holder, self.amount).value != whole:
                    stopped.append(holder)
            if stopped and decision.rules >= 2:
                told["stopped"] = stopped
        return announce_values(decision, "counter.added", self.counter, self.holders, **told)


@action("counter.spend")
class SpendCounter(Action):
    """If the GM overrules the lack, it stops at the minimum."""

    counter: str
    amount: int
    holders: tuple[str, ...]
    purpose: str = ""
    # G18: if it is recorded late, it is worked in where it belongs.
    in_place: bool = False

    def perform(self, decision: Decision) -> Counted:
        within(self.amount, 1, LARGEST, "The amount")
        _for_holders(decision, self.counter, self.holders)
        told: Json = {"amount": self.amount, "purpose": self.purpose}
        if self.in_place and (late := Late.of(decision)):
            told |= late.change(self.counter, self.holders, SPENT, amount=self.amount)
        else:
            self._spend(decision)
        return announce_values(decision, "counter.spent", self.counter, self.holders, **told)

    def _spend(self, decision: Decision) -> None:
        name = name_of(decision, self.counter)
        for holder in self.holders:
            has, who = standing(decision, self.counter, holder), name_of(decision, holder)
            if has.value - self.amount < has.low:
                remedy = Remedy("counter.spend_rest", counter=name, left=has.value - has.low, who=who)
                decision.refuse(
                    "G13", f"{who} cannot spend {self.amount:,} {name} with only {has.value:,}.", remedy
                )
            adjust(decision, self.counter, holder, -self.amount)


@action("counter.set")
class SetCounter(Action):
    """With `high`, that is these holders' own maximum from now on."""

    counter: str
    value: int
    holders: tuple[str, ...]
    high: int | None = None
    purpose: str = ""
    # G18: if it is recorded late, it is worked in where it belongs.
    in_place: bool = False

    def perform(self, decision: Decision) -> Counted:
        _for_holders(decision, self.counter, self.holders)
        # A new maximum holds from now on, and so does the value that comes with it.
        late = Late.of(decision) if self.in_place and self.high is None else None
        for holder in self.holders:
            if self.high is not None:
                _check_bounds(self.high, counter_of(decision, self.counter).low, self.high)
                fit(decision, self.counter, holder, self.high)
            has = standing(decision, self.counter, holder)
            what = f"{name_of(decision, holder)}'s {name_of(decision, self.counter)}"
            within(self.value, has.low, has.bounded(LARGEST), what)
            if not late:
                put(decision, self.counter, holder, self.value)
        told = late.change(self.counter, self.holders, SET, values=[self.value]) if late else {}
        return announce_values(
            decision, "counter.set", self.counter, self.holders, high=self.high, purpose=self.purpose, **told
        )
