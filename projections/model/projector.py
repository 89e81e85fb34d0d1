"""Turning entries into rows. It never looks at a secret part."""

import sqlite3
from typing import Any

from ledger.journal.entry import Entry, Header
from ledger.money.purse import payments_in
from ledger.world.names import WORLD, fold
from projections.model.batches import Batches
from projections.model.labels import Labels
from projections.model.placing import Places
from projections.text import plain

DIGEST_LENGTH = 64
LONGEST_REF = 40
# Python's sqlite3 is slow to bind None, so most entries leave out the columns that they do not need.
_ALWAYS = (
    "entry, action, author, time, party, day, on_day, position, declared, secrets, refs, headline, search"
)
USUAL = f"entries ({_ALWAYS})"
IN_SESSION = f"entries ({_ALWAYS}, session, in_session)"
FULL = f"entries ({_ALWAYS}, session, in_session, happened, within, corrects, undoes, overruled, reason)"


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
        self.places = Places(self.batches)
        self._balances: dict[str, int] = {}

    def take(self, entry: Entry) -> None:
        self.labels.follow(entry)
        header, words = entry.header, set[str]()
        for step in header.steps:
            _gather_strings(step["values"], words)
        refs = self._post(entry)
        self._add_mentioned(header, words, refs)
        self.batches.rows["mentions"] += [(ref, entry.number) for ref in refs]
        self._list(entry, " ".join(sorted(refs)), secrets=DIGEST_LENGTH in map(len, words))
        if header.undoes:
            sql = "UPDATE entries SET undone_by = ? WHERE entry = ?"
            self.batches.execute(sql, entry.number, header.undoes)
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

    def _add_mentioned(self, header: Header, words: set[str], refs: set[str]) -> None:
        for word in words - refs:
            if (":" in word or word == WORLD) and len(word) < LONGEST_REF and self.labels.is_named(word):
                refs.add(word)
        for earlier in (header.within, header.undoes):
            if earlier:
                for (inherited,) in self.batches.execute("SELECT refs FROM entries WHERE entry = ?", earlier):
                    refs.update(inherited.split())

    def _list(self, entry: Entry, refs: str, *, secrets: bool) -> None:
        header, tell = entry.header, self.labels.teller.tell
        told, main = [], []
        for step in header.steps:
            told.append(tell(step))
            if step.get("main"):
                main.append(told[-1])
        if header.overrule:
            told.append(header.overrule["reason"])
        on_day, in_session, position = self.places.of(entry)
        searched = " ".join(told)
        row: tuple[Any, ...] = (
            entry.number, header.action, header.author, header.time, header.party, header.day, on_day, position,
            int(header.declared), int(secrets), refs, " ".join(main), fold(searched if searched.isascii() else plain(searched)),
        )  # fmt: skip
        target = USUAL
        if header.session or in_session:
            target, row = IN_SESSION, (*row, header.session, in_session)
        if header.happened or header.within or header.corrects or header.undoes or header.overrule:
            overrule = (" ".join(header.overrule["rules"]), told[-1]) if header.overrule else (None, None)
            links = (header.happened, header.within, header.corrects, header.undoes)
            target, row = FULL, (*row[:13], header.session, in_session, *links, *overrule)
        self.batches.rows[target].append(row)
