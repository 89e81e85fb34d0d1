"""Where in the story an entry belongs, and whether that is by the end of a day or a game session."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from ledger.world.calendar import Moment
from projections.model.read_model import ReadModel

AMEND = "amend.entry"
COLUMNS = "entry, position, on_day, in_session, action, corrects, undoes, undone_by, refs"


class Place(NamedTuple):
    """These sort in the story's order."""

    # The entry that it comes after, which is itself unless it was recorded late.
    position: int
    is_late: bool
    day: int
    entry: int
    session: int | None
    # Whether it fell due on that day, within its entry's wait.
    fell: bool = False

    @classmethod
    def of(cls, row: Any) -> "Place":
        """From a row of the model's `entries`."""
        is_late = row["position"] != row["entry"]
        return cls(row["position"], is_late, row["on_day"], row["entry"], row["in_session"])

    def on(self, day: int | None) -> "Place":
        """The place of something that fell due in this entry, if it did."""
        return Place(self.entry - 1, True, day, self.entry, self.session, fell=True) if day else self


class Cut(NamedTuple):
    """The end of a day or a game session."""

    moment: Moment
    # The last entry that was recorded by then.
    entry: int
    # A game session from before the ledger, or a skipped one, has no end of its own for late entries to come before.
    has_no_end: bool = False

    def has(self, place: Place) -> bool:
        if place.entry <= self.entry:
            return True
        if self.moment.unit == "day":
            return place.day <= self.moment.number
        is_its_own = self.has_no_end and place.session is not None and place.session <= self.moment.number
        is_inside = place.position < self.entry or (place.position == self.entry and is_its_own)
        return place.is_late and not place.fell and is_inside


class Rows:
    """Rows of the model's `entries`, each read once."""

    def __init__(self, model: ReadModel) -> None:
        self._model = model
        self._rows: dict[int, Any] = {}

    def fetch(self, numbers: Iterable[int]) -> None:
        if wanted := [number for number in numbers if number not in self._rows]:
            sql = f"SELECT {COLUMNS} FROM entries WHERE entry IN (SELECT value FROM json_each(?))"
            self._rows.update((row["entry"], row) for row in self._model.query(sql, json.dumps(wanted)))

    def __getitem__(self, number: int) -> Any:
        self.fetch([number])
        return self._rows[number]

    def place(self, number: int) -> Place:
        return Place.of(self[number])


def reaching_back(model: ReadModel, recorded_after: int, belongs_by: int, last: int) -> list[int]:
    """The late entries, amendments and undos up to `last` that may belong no later than some entry.

    One that has been undone is left out with its undo, since the two cancel.
    """
    stands = "entries.entry > ?1 AND entries.entry <= ?3 AND coalesce(entries.undone_by > ?3, 1)"
    sql = f"""SELECT entry FROM entries INDEXED BY entries_late
            WHERE position != entry AND {stands} AND position <= ?2 AND undoes IS NULL
        UNION SELECT entries.entry FROM entries CROSS JOIN entries AS amended ON amended.entry = entries.corrects
            WHERE entries.action = '{AMEND}' AND {stands} AND amended.position <= ?2 + 1
        UNION SELECT undone_by FROM entries INDEXED BY entries_undone
            WHERE undone_by > ?1 AND undone_by <= ?3 AND +entry <= ?1"""
    return [number for (number,) in model.query(sql, recorded_after, belongs_by, last)]
