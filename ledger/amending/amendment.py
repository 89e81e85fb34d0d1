"""What stands now of an entry that has been amended. The entry itself never changes."""

from collections.abc import Sequence

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate
from ledger.journal.encoding import Json
from ledger.journal.steps import Step


class Amendment(Aggregate):
    """Keyed by the number of the amended entry."""

    KIND = "amend"

    def __init__(self) -> None:
        # The values that replace those of a step, by the step's place in the entry, counted from 0.
        self.values: dict[str, Json] = {}
        # The entries that amended it, and the debts that they left.
        self.entries: list[int] = []
        self.debts: list[int] = []

    @event("Restated", topic="amend.restated")
    def restate(self, values: dict[str, Json], entry: int, debts: list[int]) -> None:
        self.values = self.values | {place: self.values.get(place, {}) | new for place, new in values.items()}
        self.entries = [*self.entries, entry]
        self.debts = [*self.debts, *debts]

    def values_of(self, place: int, values: Json) -> Json:
        """One step's values as they stand."""
        return values | self.values.get(str(place), {})

    def applied_to(self, steps: Sequence[Step]) -> list[Step]:
        """The entry's steps as they stand."""
        return [step._replace(values=self.values_of(place, step.values)) for place, step in enumerate(steps)]

    def latest(self, *names: str) -> int | str | list[int] | None:
        """What the first of these values has been amended to, if any has."""
        return next(
            (values[name] for values in self.values.values() for name in names if name in values), None
        )
