"""A counter, and what each holder has of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.items.item import ITEM, Singled, counters_on, require_single
from ledger.journal.encoding import Json
from ledger.world.calendar import today
from ledger.world.names import WORLD, everyone, kind_of, name_of, require, require_in_use
from ledger.world.parties import Sitting
from ledger.world.sheet import Sheet
from ledger.world.tally import Tally

CHARACTER, PARTY = "character", "party"
# Of these, only one that has been given a value shows the counter.
THINGS = (ITEM, "account", "place", "faction")
# Whom a counter can be of, and the kinds of holder that then have it.
SCOPES = {CHARACTER: ("pc", "npc"), PARTY: ("party",), WORLD: (WORLD,)} | {kind: (kind,) for kind in THINGS}
# Besides these, any word can be a time when a counter returns to its start, such as "rest".
DAY, SESSION = "day", "session"
LARGEST = 10**12


class Counter(Aggregate):
    """Keyed by its id. A clock is one too: the world's, from 0 to its size."""

    KIND = "counter"

    def __init__(self) -> None:
        self.scope = ""
        self.start = 0
        self.low = 0
        self.high: int | None = None
        self.resets: list[str] = []
        # Whether someone chose the start. With None, any start but 0 was chosen.
        self.stated: bool | None = None

    @event("Defined", topic="counter.defined")
    def define(
        self,
        scope: str,
        start: int,
        low: int,
        high: int | None,
        resets: list[str],
        stated: bool | None = None,
    ) -> None:
        self.scope, self.start, self.low, self.high, self.resets = scope, start, low, high, resets
        self.stated = stated

    @property
    def has_own_start(self) -> bool:
        return bool(self.start if self.stated is None else self.stated)

    def terms(self) -> Json:
        """As a step tells them."""
        return {name: value for name, value in self.state().items() if name != "stated"}


class Count(Aggregate):
    """Keyed by counter and holder. A value lapses when its period has passed, so a new day need write nothing."""

    KIND = "counter.count"

    def __init__(self) -> None:
        self.value: int | None = None
        self.period: list[int] = []
        # This holder's own, as with hit points.
        self.start: int | None = None
        self.high: int | None = None

    @event("Counted", topic="counter.counted")
    def count(self, value: int, period: list[int]) -> None:
        self.value, self.period = value, period

    @event("Fitted", topic="counter.fitted")
    def fit(self, start: int, high: int | None) -> None:
        self.start, self.high = start, high

    @event("Cleared", topic="counter.cleared")
    def clear(self) -> None:
        self.value, self.period, self.start, self.high = None, [], None, None


class Standing(NamedTuple):
    """What one holder has of one counter now."""

    value: int
    start: int
    low: int
    high: int | None

    def bounded(self, value: int) -> int:
        return max(self.low, min(value, LARGEST if self.high is None else self.high))


def counter_of(view: View, ref: str) -> Counter:
    require(view, ref, "counter", "clock")
    return view.rely_on(Counter, ref)


def count_of(view: View, ref: str, holder: str) -> Count:
    """What an item had before it went back to the world is no longer its own."""
    count = view.rely_on(Count, f"{ref}/{holder}")
    return count if kind_of(holder) != ITEM or ref in counters_on(view, holder) else Count.blank(count.key)


def _count_to_change(decision: Decision, ref: str, holder: str) -> Count:
    count = decision.rely_on(Count, f"{ref}/{holder}")
    if kind_of(holder) == ITEM and ref not in counters_on(decision, holder):
        require_single(decision, holder, "have a counter")
        decision.rely_on(Singled, holder).fit(ref)
        if count.exists:
            count.clear()
    return count


def holders_of(view: View, ref: str) -> list[str]:
    """Those whose value has ever been changed."""
    found = (count.key.partition("/")[2] for count in view.all(Count, f"{ref}/"))
    return [each for each in found if kind_of(each) != ITEM or ref in view.load(Singled, each).counters]


def period_in(view: View, counter: Counter, holder: str) -> list[int]:
    """Which day and game session it is, as far as the counter cares."""
    period = [today(view)] if DAY in counter.resets else []
    if SESSION in counter.resets:
        party = holder if kind_of(holder) == PARTY else view.rely_on(Sheet, holder).party
        period.append(view.rely_on(Sitting, party).last or 0 if party else view.rely_on(Tally, SESSION).last)
    return period


def period_of(view: View, ref: str, holder: str) -> list[int]:
    return period_in(view, counter_of(view, ref), holder)


def standing(view: View, ref: str, holder: str) -> Standing:
    counter, count = counter_of(view, ref), count_of(view, ref, holder)
    high = counter.high if count.high is None else count.high
    start = count.start if counter.stated is None else None if counter.stated else count.high
    if start is None:
        start = _within_own_most(counter, count)
    has_lapsed = count.period != period_in(view, counter, holder)
    value = start if count.value is None or has_lapsed else count.value
    return Standing(value, start, counter.low, high)


def _within_own_most(counter: Counter, count: Count) -> int:
    return counter.start if count.high is None else min(counter.start, count.high)


def resting_value(view: View, ref: str, holder: str) -> int:
    """G13: a stated start, or else the holder's own maximum. Under version 1 of the rules, the maximum came first."""
    counter = counter_of(view, ref)
    if view.rules >= 2 and counter.has_own_start:
        return _within_own_most(counter, count_of(view, ref, holder))
    return standing(view, ref, holder).start


def fit(decision: Decision, ref: str, holder: str, high: int) -> None:
    """Give a holder a maximum of their own."""
    counter = counter_of(decision, ref)
    keeps_start = decision.rules >= 2 and counter.has_own_start
    _count_to_change(decision, ref, holder).fit(min(counter.start, high) if keeps_start else high, high)


def check_holder(view: View, ref: str, holder: str) -> None:
    scope = counter_of(view, ref).scope
    if kind_of(holder) not in SCOPES[scope]:
        whose = "the world's" if scope == WORLD else f"each {scope}'s"
        raise BadInput(f"{name_of(view, holder)} cannot have {name_of(view, ref)}, which is {whose}.")
    require(view, holder)
    require_in_use(view, ref)


def put(decision: Decision, ref: str, holder: str, value: int) -> None:
    """Record a holder's value, which must be within their bounds."""
    count = _count_to_change(decision, ref, holder)
    # One that was fitted under version 1 of the rules would go on lapsing to their maximum.
    if (
        count.high is not None
        and resting_value(decision, ref, holder) != standing(decision, ref, holder).start
    ):
        fit(decision, ref, holder, count.high)
    count.count(value, period_of(decision, ref, holder))


@contextmanager
def keeping_values(decision: Decision, ref: str) -> Iterator[None]:
    """G13: for new terms meanwhile. Each holder then has what they had, as far as the bounds allow."""
    had = {holder: standing(decision, ref, holder).value for holder in holders_of(decision, ref)}
    yield
    for holder, value in had.items():
        put(decision, ref, holder, standing(decision, ref, holder).bounded(value))


@contextmanager
def keeping_counts(decision: Decision, pc: str) -> Iterator[None]:
    """G13: for a PC who changes party meanwhile. The new party's earlier game sessions reset nothing of theirs."""
    values = {
        each.key: standing(decision, each.key, pc).value
        for each in everyone(decision, "counter")
        if decision.rules >= 2
        and SESSION in decision.load(Counter, each.key).resets
        and decision.load(Count, f"{each.key}/{pc}").value is not None
    }
    yield
    for ref, value in values.items():
        put(decision, ref, pc, value)


def adjust(decision: Decision, ref: str, holder: str, by: int) -> Standing:
    """Add or take away, stopping at a bound. Returns what the holder then has."""
    check_holder(decision, ref, holder)
    was = standing(decision, ref, holder)
    now = was._replace(value=was.bounded(was.value + by))
    put(decision, ref, holder, now.value)
    return now
