"""G13: a word such as "rest" returns counters to their start, and ends what lasts until then."""

from typing import NamedTuple

from ledger.counters.actions import Counted, announce_values
from ledger.counters.counter import DAY, SESSION, Counter, holders_of, put, resting_value, standing
from ledger.counters.late import Late
from ledger.counters.recounting import RESET
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.items.item import around
from ledger.journal.steps import Step
from ledger.world.names import WORLD, Named, creation_order, in_use, require_in_use
from ledger.world.sheet import Sheet


class WereReset(NamedTuple):
    reset: list[Counted]


def reset_words(view: View) -> dict[str, list[str]]:
    """The counters that each word returns to their start."""
    found: dict[str, list[str]] = {}
    for each in in_use(view, "counter"):
        for word in view.load(Counter, each.key).resets:
            if word not in (DAY, SESSION):
                found.setdefault(word, []).append(each.key)
    return found


@action("counter.reset")
class ResetCounters(Action):
    """For these holders, the things that they carry, their parties and the world. With nobody named, for everyone."""

    counters: tuple[str, ...]
    holders: tuple[str, ...] = ()
    word: str = ""
    # G18: if it is recorded late, it is worked in where it belongs.
    in_place: bool = False

    def perform(self, decision: Decision) -> WereReset:
        parties = [party for holder in self.holders if (party := decision.rely_on(Sheet, holder).party)]
        decision.side_with(next(iter(parties), None))
        late = Late.of(decision) if self.in_place else None
        told = {"placed": list(late.placed)} if late else {}
        decision.announce(
            "counter.resetting", "G13", word=self.word, counters=self.counters, holders=self.holders, **told
        )
        meant, done = {*self.holders, *parties, WORLD}, []
        for ref in self.counters:
            if decision.load(Named, ref).retired:
                require_in_use(decision, ref)
            changed = []
            for holder in sorted(holders_of(decision, ref), key=creation_order):
                if not self.holders or not meant.isdisjoint(around(decision, holder)):
                    start = resting_value(decision, ref, holder)
                    value = late.values(ref, holder, Step(RESET, "G13", {}))[1] if late else start
                    if standing(decision, ref, holder).value != value:
                        put(decision, ref, holder, value)
                        changed.append(holder)
            if changed:
                done.append(announce_values(decision, "counter.reset", ref, changed))
        if self.word and decision.rules >= 2 and decision.has_played("effect"):
            # Only a campaign with effects needs this.
            from ledger.effects.waiting import end_on_word

            end_on_word(decision, self.word, self.holders)
        return WereReset(done)
