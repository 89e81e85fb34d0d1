"""A clock is a counter of segments that says when it is full."""

from typing import NamedTuple

from ledger.counters.counter import Counter, adjust, standing
from ledger.counters.late import Late
from ledger.counters.recounting import TICKED
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import within
from ledger.world.names import WORLD, add_named, name_of, require, require_in_use

MOST_SEGMENTS = 1000


class ClockFace(NamedTuple):
    name: str
    filled: int
    size: int
    full: bool


def clock_face(view: View, ref: str) -> ClockFace:
    has = standing(view, ref, WORLD)
    return ClockFace(name_of(view, ref), has.value, has.high or 0, has.value == has.high)


def make_clock(decision: Decision, name: str, size: int) -> str:
    """Define a clock, and return its id. The caller tells of it."""
    ref = add_named(decision, "clock", name)
    decision.rely_on(Counter, ref).define(WORLD, 0, 0, within(size, 1, MOST_SEGMENTS, "A clock's size"), [])
    return ref


@action("clock.new")
class NewClock(Action):
    name: str
    size: int

    def perform(self, decision: Decision) -> ClockFace:
        ref = make_clock(decision, self.name, self.size)
        decision.announce("clock.made", "G13", clock=ref, high=self.size)
        return clock_face(decision, ref)


@action("clock.tick")
class TickClock(Action):
    """Fewer than no segments wind it back."""

    clock: str
    segments: int = 1
    purpose: str = ""
    # G18: if it is recorded late, it is worked in where it belongs.
    in_place: bool = False

    def perform(self, decision: Decision) -> ClockFace:
        require(decision, self.clock, "clock")
        within(abs(self.segments), 1, MOST_SEGMENTS, "The number of segments")
        if self.in_place and (late := Late.of(decision)):
            require_in_use(decision, self.clock)
            told = late.change(self.clock, [WORLD], TICKED, segments=self.segments)
            has = standing(decision, self.clock, WORLD)
        else:
            has, told = adjust(decision, self.clock, WORLD, self.segments), {}
        decision.announce(
            "clock.ticked",
            "G13",
            clock=self.clock,
            segments=self.segments,
            value=has.value,
            high=has.high,
            purpose=self.purpose,
            **told,
        )
        return clock_face(decision, self.clock)
