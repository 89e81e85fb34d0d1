"""The names and the coinage as they stood at each entry, so that it is told in the words of its day."""

import sqlite3
from collections.abc import Iterable, Sequence

from ledger.engine.aggregate import Reverted
from ledger.journal.encoding import decode
from ledger.journal.row import EventRow
from ledger.money.coins import Coinage
from ledger.world.names import Named
from ledger.world.settings import COINS, HouseRule
from ledger.world.wording import Wordings
from projections.engine.formatting import NO_NOTES, Formatter

NAMED = f"{Named.KIND}:"
COINAGE = f"{HouseRule.KIND}:{COINS.name}"


class Labels:
    def __init__(self, db: sqlite3.Connection, entry: int = 0, wordings: Wordings = NO_NOTES) -> None:
        self.db, self.wordings = db, wordings
        self._entry = entry
        self._known: dict[str, str | None] = {}
        self._formatter: Formatter | None = None

    def follow(self, entry: int, events: Iterable[EventRow]) -> None:
        """Move on to this entry. Each part of the model follows the journal at its own pace."""
        self._entry = entry
        for event in events:
            subject = event.originator_id
            if subject == COINAGE or subject.startswith(NAMED):
                fields = decode(event.state)
                if event.topic == Reverted.TOPIC:
                    value = self._latest(subject, "version <= ?", fields["to"])
                elif (value := fields.get("name") or fields.get("value")) is None:
                    continue
                self._known[subject], self._formatter = value, None
                self.keep([(subject, event.originator_version, entry, value)])

    def keep(self, rows: Iterable[Sequence[object]]) -> None:
        """Store rows of `labels`, unless another part of the model has."""
        self.db.executemany("INSERT OR IGNORE INTO labels VALUES (?, ?, ?, ?)", rows)

    @property
    def formatter(self) -> Formatter:
        if self._formatter is None:
            self._formatter = Formatter(self.name, self.coins, wordings=self.wordings)
        return self._formatter

    @property
    def coins(self) -> Coinage:
        return Coinage.read(self._label(COINAGE) or COINS.default)

    def is_named(self, ref: str) -> bool:
        return self._label(NAMED + ref) is not None

    def name(self, ref: str) -> str:
        """What an undo has just taken away is told by the last name that it had."""
        return (
            self._label(NAMED + ref)
            or self._latest(NAMED + ref, "entry <= ? AND value IS NOT NULL", self._entry)
            or ref
        )

    def _label(self, subject: str) -> str | None:
        if subject not in self._known:
            self._known[subject] = self._latest(subject, "entry <= ?", self._entry)
        return self._known[subject]

    def _latest(self, subject: str, condition: str, bound: int) -> str | None:
        sql = f"SELECT value FROM labels WHERE subject = ? AND {condition} ORDER BY version DESC LIMIT 1"
        row = self.db.execute(sql, (subject, bound)).fetchone()
        return str(row[0]) if row and row[0] is not None else None
