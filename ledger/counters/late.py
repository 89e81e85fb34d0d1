"""G18: a change to a counter that is recorded late counts where it belongs, before the rests and the healing since."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.counters.counter import put, standing
from ledger.counters.recounting import SPENT, Change, period_at, worked_in
from ledger.engine.decision import Decision
from ledger.journal.encoding import Json
from ledger.journal.steps import Step
from ledger.world.belonging import Placed, place_of
from ledger.world.calendar import Moment, today
from ledger.world.names import name_of


class Late(NamedTuple):
    decision: Decision
    placed: Placed

    @classmethod
    def of(cls, decision: Decision) -> "Late | None":
        """None unless it belongs earlier. Ask once the entry's party is settled. A secret counts from its reveal."""
        call = decision.call
        if not call.happened or call.in_secret:
            return None
        placed = place_of(decision, Moment.read(call.happened), decision.party)
        return cls(decision, placed) if placed else None

    def values(self, ref: str, holder: str, step: Step) -> tuple[int, int]:
        """What the step leaves the holder with where it belongs, and today."""
        decision, has = self.decision, standing(self.decision, ref, holder)
        change = Change(
            decision.number, None, step, period_at(decision, ref, holder, self.placed), self.placed
        )
        then, now = worked_in(decision, ref, holder, change)
        if (least := min(now, then if step.key == SPENT else now)) < has.low:
            who, name = name_of(decision, holder), name_of(decision, ref)
            decision.refuse("G13", f"{who} would have spent {has.low - least:,} more {name} than there was.")
            then, now = worked_in(decision, ref, holder, change._replace(is_overruled=True))
        return max(then, has.low), has.bounded(now)

    def change(self, ref: str, holders: Sequence[str], key: str, **values: object) -> Json:
        """Make the change that such a step tells of. Returns what the step must tell besides."""
        found = [self.values(ref, holder, Step(key, "G13", values)) for holder in holders]
        for holder, (_, now) in zip(holders, found, strict=True):
            put(self.decision, ref, holder, now)
        return {
            "placed": list(self.placed),
            "then": [then for then, _ in found],
            "today": today(self.decision),
        }
