"""Making counters, and changing what holders have of them."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.counters.counter import (
    CHARACTER,
    DAY,
    LARGEST,
    PARTY,
    SCOPES,
    SESSION,
    Counter,
    adjust,
    check_holder,
    count_of,
    counter_of,
    holders_of,
    put,
    standing,
)
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Remedy, choose, within
from ledger.folding import fold
from ledger.world.names import (
    LONGEST_NAME,
    WORLD,
    Added,
    add_named,
    creation_order,
    everyone,
    kind_of,
    name_of,
)
from ledger.world.sheet import Sheet


class Counted(NamedTuple):
    name: str
    # By holder.
    values: dict[str, int]


class WereReset(NamedTuple):
    reset: list[Counted]


def make_counter(
    decision: Decision,
    name: str,
    scope: str = CHARACTER,
    *,
    start: int = 0,
    low: int = 0,
    high: int | None = None,
    resets: Sequence[str] = (),
) -> str:
    """Define a counter, and return its id. The caller tells of it."""
    ref = add_named(decision, "counter", name)
    define_counter(decision, ref, scope, start=start, low=low, high=high, resets=resets)
    return ref


def define_counter(
    decision: Decision, ref: str, scope: str, *, start: int, low: int, high: int | None, resets: Sequence[str]
) -> None:
    """Give a counter its terms, or new ones."""
    _check_bounds(start, low, high)
    words = list(dict.fromkeys(map(fold, resets)))
    for word in words:
        within(len(word), 1, LONGEST_NAME, "The length of a word that resets a counter")
    decision.rely_on(Counter, ref).define(choose(scope, SCOPES, "kind of holder"), start, low, high, words)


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
    first = holders[0]
    decision.side_with(first if kind_of(first) == PARTY else decision.load(Sheet, first).party)


def _announce(decision: Decision, key: str, ref: str, holders: Sequence[str], **more: object) -> Counted:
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

    def perform(self, decision: Decision) -> Added:
        ref = make_counter(
            decision,
            self.name,
            self.scope,
            start=self.start,
            low=self.low,
            high=self.high,
            resets=self.resets,
        )
        decision.announce("counter.made", "G13", counter=ref, **decision.load(Counter, ref).state())
        return Added(name_of(decision, ref))


@action("counter.add")
class AddToCounter(Action):
    """Each holder gets the whole amount. Adding stops at a bound."""

    counter: str
    amount: int
    holders: tuple[str, ...]
    purpose: str = ""

    def perform(self, decision: Decision) -> Counted:
        within(self.amount, 1, LARGEST, "The amount")
        _for_holders(decision, self.counter, self.holders)
        for holder in self.holders:
            adjust(decision, self.counter, holder, self.amount)
        return _announce(
            decision, "counter.added", self.counter, self.holders, amount=self.amount, purpose=self.purpose
        )


@action("counter.spend")
class SpendCounter(Action):
    """If the GM overrules the lack, it stops at the minimum."""

    counter: str
    amount: int
    holders: tuple[str, ...]
    purpose: str = ""

    def perform(self, decision: Decision) -> Counted:
        within(self.amount, 1, LARGEST, "The amount")
        _for_holders(decision, self.counter, self.holders)
        name = name_of(decision, self.counter)
        for holder in self.holders:
            has, who = standing(decision, self.counter, holder), name_of(decision, holder)
            if has.value - self.amount < has.low:
                remedy = Remedy("counter.spend_rest", counter=name, left=has.value - has.low, who=who)
                decision.refuse(
                    "G13", f"{who} cannot spend {self.amount:,} {name} with only {has.value:,}.", remedy
                )
            adjust(decision, self.counter, holder, -self.amount)
        return _announce(
            decision, "counter.spent", self.counter, self.holders, amount=self.amount, purpose=self.purpose
        )


@action("counter.set")
class SetCounter(Action):
    """With `high`, that is these holders' own maximum from now on, and what a reset returns them to."""

    counter: str
    value: int
    holders: tuple[str, ...]
    high: int | None = None
    purpose: str = ""

    def perform(self, decision: Decision) -> Counted:
        _for_holders(decision, self.counter, self.holders)
        for holder in self.holders:
            if self.high is not None:
                _check_bounds(self.high, counter_of(decision, self.counter).low, self.high)
                count_of(decision, self.counter, holder).fit(self.high, self.high)
            has = standing(decision, self.counter, holder)
            what = f"{name_of(decision, holder)}'s {name_of(decision, self.counter)}"
            put(decision, self.counter, holder, within(self.value, has.low, has.bounded(LARGEST), what))
        return _announce(
            decision, "counter.set", self.counter, self.holders, high=self.high, purpose=self.purpose
        )


def reset_words(view: View) -> dict[str, list[str]]:
    """The counters that each word returns to their start."""
    found: dict[str, list[str]] = {}
    for each in everyone(view, "counter"):
        for word in view.load(Counter, each.key).resets:
            if word not in (DAY, SESSION):
                found.setdefault(word, []).append(each.key)
    return found


@action("counter.reset")
class ResetCounters(Action):
    """For these characters, and for their parties and the world. With nobody named, for everyone."""

    counters: tuple[str, ...]
    holders: tuple[str, ...] = ()
    word: str = ""

    def perform(self, decision: Decision) -> WereReset:
        decision.announce(
            "counter.resetting", "G13", word=self.word, counters=self.counters, holders=self.holders
        )
        parties = [party for holder in self.holders if (party := decision.rely_on(Sheet, holder).party)]
        decision.side_with(next(iter(parties), None))
        meant, done = {*self.holders, *parties, WORLD}, []
        for ref in self.counters:
            changed = []
            for holder in sorted(holders_of(decision, ref), key=creation_order):
                if not self.holders or holder in meant:
                    has = standing(decision, ref, holder)
                    if has.value != has.start:
                        put(decision, ref, holder, has.start)
                        changed.append(holder)
            if changed:
                done.append(_announce(decision, "counter.reset", ref, changed))
        return WereReset(done)
