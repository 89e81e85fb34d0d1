"""Turning entries into rows: here, what depends on the rows before them."""

import sqlite3
from typing import Any

from ledger.journal.entry import Entry
from ledger.world.wording import Wordings
from projections.model.batches import Batches
from projections.model.labels import Labels
from projections.model.placing import Places
from projections.model.wording import Worded, worded

# Python's sqlite3 is slow to bind None, so most entries leave out the columns that they do not need.
_ALWAYS = (
    "entry, action, author, time, party, day, on_day, position, declared, secrets, refs, headline, search"
)
USUAL = f"entries ({_ALWAYS})"
IN_SESSION = f"entries ({_ALWAYS}, session, in_session)"
FULL = f"entries ({_ALWAYS}, session, in_session, happened, within, corrects, undoes, overruled, reason)"

POSTINGS = "postings (holder, entry, line, other, amount, balance, purpose)"


class Projector:
    """What `log` and `balance` need, which every read of the model brings up to date."""

    def __init__(self, db: sqlite3.Connection, wordings: Wordings) -> None:
        self.batches = Batches(db)
        self.labels = Labels(db, wordings=wordings)
        self.places = Places(self.batches)
        self._balances: dict[str, int] = {}

    def take(self, entry: Entry) -> None:
        self.record(worded(entry, self.labels))

    def record(self, entry: Worded) -> None:
        self._post(entry)
        refs = self._with_inherited(entry) if entry.within or entry.undoes else entry.mentioned
        self.batches.rows["mentions"] += [(ref, entry.number) for ref in refs]
        self._list(entry, " ".join(sorted(refs)))
        if entry.arisen:
            self.batches.rows["arisen"] += [(entry.number, number) for number in entry.arisen]
        if entry.noted and entry.action == "amend.entry":
            rows = ((ref, entry.corrects) for ref in entry.noted)
            self.batches.flush()
            self.batches.db.executemany("INSERT OR IGNORE INTO noted VALUES (?, ?)", rows)
        elif entry.noted:
            self.batches.rows["noted"] += [(ref, entry.number) for ref in sorted(set(entry.noted))]
        if entry.fallen:
            self.batches.rows["fallen"] += [(day, entry.number) for day in set(entry.fallen)]
        if entry.undoes:
            sql = "UPDATE entries SET undone_by = ? WHERE entry = ?"
            self.batches.execute(sql, entry.number, entry.undoes)
        self.batches.flush_if_due(entry.number)

    def _post(self, entry: Worded) -> None:
        balances = self._balances
        for line, (payer, payee, amount, purpose) in enumerate(entry.payments):
            apart = entry.apart[line] if line < len(entry.apart) else ()
            rows = self.batches.rows["postings" if apart else POSTINGS]
            for holder, other, change in ((payer, payee, -amount), (payee, payer, amount)):
                if holder not in balances:
                    balances[holder] = self._stored_balance(holder)
                balances[holder] += change
                rows.append((holder, entry.number, line, other, change, balances[holder], purpose, *apart))

    def _stored_balance(self, holder: str) -> int:
        sql = "SELECT balance FROM postings WHERE holder = ? ORDER BY entry DESC, line DESC LIMIT 1"
        row = self.batches.db.execute(sql, [holder]).fetchone()
        return int(row[0]) if row else 0

    def _with_inherited(self, entry: Worded) -> list[str]:
        refs = set(entry.mentioned)
        for earlier in filter(None, (entry.within, entry.undoes)):
            for (inherited,) in self.batches.execute("SELECT refs FROM entries WHERE entry = ?", earlier):
                refs.update(inherited.split())
        return list(refs)

    def _list(self, entry: Worded, refs: str) -> None:
        on_day, in_session, position = self.places.of(entry)
        row: tuple[Any, ...] = (
            entry.number, entry.action, entry.author, entry.time, entry.party, entry.day, on_day, position,
            entry.declared, entry.secrets, refs, entry.headline, entry.search,
        )  # fmt: skip
        links = (entry.happened, entry.within, entry.corrects, entry.undoes, entry.overruled, entry.reason)
        if any(links):
            self.batches.rows[FULL].append((*row, entry.session, in_session, *links))
        elif entry.session or in_session:
            self.batches.rows[IN_SESSION].append((*row, entry.session, in_session))
        else:
            self.batches.rows[USUAL].append(row)
