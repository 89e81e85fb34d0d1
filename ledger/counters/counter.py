"""A counter, and what each holder has of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.world.calendar import today
from ledger.world.names import WORLD, everyone, kind_of, name_of, require
from ledger.world.parties import Sitting
from ledger.world.sheet import Sheet
from ledger.world.tally import Tally

# Who has a counter: each character, each party, or the world.
CHARACTER, PARTY = "character", "party"
SCOPES = {CHARACTER: ("pc", "npc"), PARTY: ("party",), WORLD: (WORLD,)}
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

    @event("Defined", topic="counter.defined")
    def define(self, scope: str, start: int, low: int, high: int | None, resets: list[str]) -> None:
        self.scope, self.start, self.low, self.high, self.resets = scope, start, low, high, resets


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
    return view.rely_on(Count, f"{ref}/{holder}")


def holders_of(view: View, ref: str) -> list[str]:
    """Those whose value has ever been changed."""
    return [count.key.partition("/")[2] for count in view.all(Count, f"{ref}/")]


def _period(view: View, counter: Counter, holder: str) -> list[int]:
    """Which day and game session it is, as far as the counter cares."""
    period = [today(view)] if DAY in counter.resets else []
    if SESSION in counter.resets:
        party = holder if kind_of(holder) == PARTY else view.rely_on(Sheet, holder).party
        period.append(view.rely_on(Sitting, party).last or 0 if party else view.rely_on(Tally, SESSION).last)
    return period


def standing(view: View, ref: str, holder: str) -> Standing:
    counter, count = counter_of(view, ref), count_of(view, ref, holder)
    start = counter.start if count.start is None else count.start
    has_lapsed = count.period != _period(view, counter, holder)
    value = start if count.value is None or has_lapsed else count.value
    return Standing(value, start, counter.low, counter.high if count.high is None else count.high)


def check_holder(view: View, ref: str, holder: str) -> None:
    scope = counter_of(view, ref).scope
    if kind_of(holder) not in SCOPES[scope]:
        whose = "the world's" if scope == WORLD else f"each {scope}'s"
        raise BadInput(f"{name_of(view, holder)} cannot have {name_of(view, ref)}, which is {whose}.")
    require(view, holder)


def put(decision: Decision, ref: str, holder: str, value: int) -> None:
    """Record a holder's value, which must be within their bounds."""
    count_of(decision, ref, holder).count(value, _period(decision, counter_of(decision, ref), holder))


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
