"""Going back to an earlier moment of the entry that is being made: to look, or for good."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ledger.engine.decision import Decision
from ledger.journal.encoding import decode, encode
from ledger.journal.row import EventRow

# The steps that tell of chance, which stay when all else is taken back.
CHANCE_STEPS = ("chance.rolled", "table.rolled", "deck.drew")
CHANCE, PILE = "chance:", "pile:"
DEALT = ("pile.drawn", "pile.opened")


class Mark(NamedTuple):
    """How many of each the entry had."""

    events: int
    steps: int


def first_of_each(events: Iterable[EventRow]) -> list[EventRow]:
    first: dict[str, EventRow] = {}
    for row in events:
        first.setdefault(row.originator_id, row)
    return list(first.values())


class Rewinder:
    """It changes the held aggregates in place, since the action may have some of them in hand."""

    def __init__(self, decision: Decision) -> None:
        self._decision = decision
        # The state that each event was applied to.
        self._before: dict[tuple[str, int], bytes] = {}
        self._taken_back: list[EventRow] = []

    def note(self, row: EventRow) -> None:
        """To be called before the event is applied."""
        if not row.originator_id.startswith(CHANCE):
            state = self._decision.timeline.hold(row.originator_id).state()
            self._before[row.originator_id, row.originator_version] = encode(state)

    def mark(self) -> Mark:
        return Mark(len(self._decision.events), len(self._decision.steps))

    def _restore(self, row: EventRow) -> None:
        state = decode(self._before[row.originator_id, row.originator_version])
        self._decision.timeline.hold(row.originator_id).restore(state, row.originator_version - 1)

    @contextmanager
    def at(self, place: int) -> Iterator[None]:
        """Meanwhile, the campaign is as it was before the entry's event at that place."""
        later = (row for row in self._decision.events[place:] if not row.originator_id.startswith(CHANCE))
        rows = first_of_each(later)
        held = self._decision.timeline.hold_all(row.originator_id for row in rows)
        now = [(each, each.state(), each.version) for each in held]
        for row in rows:
            self._restore(row)
        try:
            yield
        finally:
            for aggregate, state, version in now:
                aggregate.restore(state, version)

    def take_back(self, mark: Mark) -> None:
        """Drop all since the mark, but what has been seen: dice stay rolled, and cards that were dealt stay dealt."""
        decision = self._decision
        since = decision.events[mark.events :]
        has_dealt = any(row.topic in DEALT for row in since)
        kept = (CHANCE, PILE) if has_dealt else (CHANCE,)
        dropped = [row for row in since if not row.originator_id.startswith(kept)]
        for row in first_of_each(dropped):
            self._restore(row)
        self._taken_back += dropped
        decision.events[mark.events :] = [row for row in since if row.originator_id.startswith(kept)]
        told = (*CHANCE_STEPS, "effect.rolled", *(["deck."] if has_dealt else []))
        decision.steps[mark.steps :] = [
            step._replace(main=False) for step in decision.steps[mark.steps :] if step.key.startswith(told)
        ]

    def tidy(self) -> None:
        """Let go of what was changed only by events that the entry does not have."""
        written = {row.originator_id for row in self._decision.events}
        self._decision.timeline.forget(row for row in self._taken_back if row.originator_id not in written)
