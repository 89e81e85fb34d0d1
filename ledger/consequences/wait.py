"""P12: how long a party must wait before approaching someone again."""

from collections.abc import Iterable
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.consequences.consequence import Consequence, pending, way_out
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import Remedy
from ledger.world.calendar import today


class Wait(Aggregate):
    """Keyed by party and person."""

    KIND = "wait"

    def __init__(self) -> None:
        self.day = 0
        self.entry = 0
        self.consequences: list[int] = []

    @event("Began", topic="wait.began")
    def begin(self, day: int, entry: int) -> None:
        self.day, self.entry = day, entry

    @event("Bound", topic="wait.bound")
    def bind(self, consequences: list[int]) -> None:
        self.consequences = consequences

    def open_until(self) -> int | None:
        return self.day or None


class Obstacle(NamedTuple):
    """A pending consequence, or with none the day of the last attempt. `entry` brought it about."""

    entry: int
    remedy: Remedy
    consequence: int | None = None

    def dated_remedy(self, view: View) -> Remedy:
        """The remedy, saying which entry and day the obstacle comes from."""
        day = view.entry(self.entry).header.day
        return Remedy(self.remedy.key, **self.remedy.values, entry=self.entry, day=day)


def _wait(view: View, party: str, person: str) -> Wait:
    return view.rely_on(Wait, f"{party}/{person}")


def _still_pending(view: View, wait: Wait) -> list[Consequence]:
    listed = [view.rely_on(Consequence, str(number)) for number in wait.consequences]
    return [consequence for consequence in listed if consequence.is_pending(today(view))]


def obstacles(view: View, party: str, person: str) -> list[Obstacle]:
    """All that keeps the party from trying this person today."""
    wait = _wait(view, party, person)
    found = [Obstacle(each.entry, way_out(view, each), each.number) for each in _still_pending(view, wait)]
    if wait.day >= today(view):
        found.append(Obstacle(wait.entry, Remedy("consequence.new_day")))
    return found


def waiting(view: View) -> list[tuple[str, str]]:
    """Each party and person with an obstacle between them."""
    day = today(view)
    pairs = [(each.party, person) for each in pending(view, day) for person in each.bars]
    pairs += [(wait.key.partition("/")[0], wait.key.partition("/")[2]) for wait in view.open(Wait, day)]
    return list(dict.fromkeys(pairs))


def begin_wait(decision: Decision, person: str) -> None:
    """Keep the party from someone for the rest of today."""
    _wait(decision, decision.party, person).begin(today(decision), decision.number)


def bind(decision: Decision, person: str, consequences: Iterable[Consequence]) -> None:
    """Keep the party from someone until these have occurred too."""
    wait = _wait(decision, decision.party, person)
    numbers = sorted({each.number for each in (*_still_pending(decision, wait), *consequences)})
    if numbers != wait.consequences:
        wait.bind(numbers)
