"""Turning entries into rows. It never looks at a secret part."""

import sqlite3
from typing import Any

from ledger.journal.entry import Entry
from ledger.money.purse import payments_in
from ledger.world.names import WORLD, fold
from projections.model.batches import Batches
from projections.model.labels import Labels
from projections.model.placing import place_of
from projections.text import plain

DIGEST_LENGTH = 64
LONGEST_REF = 40


def _gather_strings(value: Any, found: set[str]) -> None:
    if type(value) is dict:
        found.update(value)
        value = value.values()
    for item in value:
        if type(item) is str:
            found.add(item)
        elif type(item) in (dict, list):
            _gather_strings(item, found)


class Projector:
    """What `log` and `balance` need, which every read of the model brings up to date."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.batches = Batches(db)
        self.labels = Labels(db)
        self._balances: dict[str, int] = {}

    def take(self, entry: Entry) -> None:
        self.labels.follow(entry)
        words: set[str] = set()
        for step in entry.header.steps:
            _gather_strings(step["values"], words)
        self._list(entry, secrets=DIGEST_LENGTH in map(len, words))
        self._note_mentions(entry, words, self._post(entry))
        self.batches.flush_if_due(entry.number)

    def _post(self, entry: Entry) -> set[str]:
        """Returns the holders whose money moved."""
        holders, rows, balances = set(), self.batches.rows["postings"], self._balances
        for line, (payer, payee, amount, purpose) in enumerate(payments_in(entry)):
            for holder, other, change in ((payer, payee, -amount), (payee, payer, amount)):
                if holder not in balances:
                    balances[holder] = self._stored_balance(holder)
                balances[holder] += change
                rows.append((holder, entry.number, line, other, change, balances[holder], purpose))
                holders.add(holder)
        return holders

    def _stored_balance(self, holder: str) -> int:
        sql = "SELECT balance FROM postings WHERE holder = ? ORDER BY entry DESC, line DESC LIMIT 1"
        row = self.batches.db.execute(sql, [holder]).fetchone()
        return int(row[0]) if row else 0

    def _list(self, entry: Entry, *, secrets: bool) -> None:
        header, tell = entry.header, self.labels.teller.tell
        told = [tell(step) for step in header.steps]
        headline = " ".join(
            [words for step, words in zip(header.steps, told, strict=True) if step.get("main")]
        )
        overruled = reason = None
        if header.overrule:
            overruled, reason = " ".join(header.overrule["rules"]), header.overrule["reason"]
            told.append(reason)
        row = (
            *(entry.number, header.action, header.author, header.time, header.party),
            *(header.day, header.session, *place_of(entry, self.batches), header.happened),
            *(header.within, header.corrects, header.undoes, overruled, reason),
            *(int(header.declared), int(secrets), None, headline, fold(plain(" ".join(told)))),
        )
        self.batches.rows["entries"].append(row)
        if header.undoes:
            self.batches.execute(
                "UPDATE entries SET undone_by = ? WHERE entry = ?", entry.number, header.undoes
            )

    def _note_mentions(self, entry: Entry, words: set[str], refs: set[str]) -> None:
        for word in words - refs:
            if (":" in word or word == WORLD) and len(word) < LONGEST_REF and self.labels.is_named(word):
                refs.add(word)
        for earlier in (entry.header.within, entry.header.undoes):
            if earlier:
                rows = self.batches.execute("SELECT ref FROM mentions WHERE entry = ?", earlier)
                refs.update(row[0] for row in rows)
        self.batches.rows["mentions"] += [(ref, entry.number) for ref in sorted(refs)]
