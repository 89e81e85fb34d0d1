"""Turning entries into rows. It never looks at a secret part."""

import sqlite3
from collections.abc import Iterator
from typing import Any

from ledger.engine.aggregate import Reverted
from ledger.journal.encoding import decode
from ledger.journal.entry import Entry
from ledger.money.coins import Coinage
from ledger.money.purse import payments_in
from ledger.world.calendar import Moment
from ledger.world.names import Named, fold
from ledger.world.settings import COINS, HouseRule
from projections.telling import Teller
from projections.text import plain

NAMED = f"{Named.KIND}:"
COINAGE = f"{HouseRule.KIND}:{COINS.name}"


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


class Projector:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self._labels: dict[str, str | None] = {}
        self._balances: dict[str, int] = {}

    def take(self, entry: Entry) -> None:
        self._note_labels(entry)
        self._post(entry)
        self._list(entry)
        self._note_mentions(entry)

    def _one(self, sql: str, *parameters: object) -> Any:
        row = self.db.execute(sql, parameters).fetchone()
        return row[0] if row else None

    def _label_at(self, subject: str, version: int) -> str | None:
        sql = "SELECT value FROM labels WHERE subject = ? AND version <= ? ORDER BY version DESC LIMIT 1"
        label: str | None = self._one(sql, subject, version)
        return label

    def _label(self, subject: str) -> str | None:
        if subject not in self._labels:
            self._labels[subject] = self._label_at(subject, 2**62)
        return self._labels[subject]

    def _name(self, ref: str) -> str:
        # What an undo has just taken away is told by the last name that it had.
        sql = "SELECT value FROM labels WHERE subject = ? AND value IS NOT NULL ORDER BY version DESC LIMIT 1"
        return self._label(NAMED + ref) or self._one(sql, NAMED + ref) or ref

    def _note_labels(self, entry: Entry) -> None:
        for event in entry.events:
            subject = str(event.originator_id)
            if subject == COINAGE or subject.startswith(NAMED):
                fields = decode(event.state)
                if event.topic == Reverted.TOPIC:
                    value = self._label_at(subject, fields["to"])
                elif (value := fields.get("name") or fields.get("value")) is None:
                    continue
                self._labels[subject] = value
                row = (subject, event.originator_version, entry.number, value)
                self.db.execute("INSERT INTO labels VALUES (?, ?, ?, ?)", row)

    def _post(self, entry: Entry) -> None:
        for line, (payer, payee, amount, purpose) in enumerate(payments_in(entry)):
            for holder, other, change in ((payer, payee, -amount), (payee, payer, amount)):
                if holder not in self._balances:
                    sql = (
                        "SELECT balance FROM postings WHERE holder = ? ORDER BY entry DESC, line DESC LIMIT 1"
                    )
                    self._balances[holder] = self._one(sql, holder) or 0
                self._balances[holder] += change
                row = (holder, entry.number, line, other, change, self._balances[holder], purpose)
                self.db.execute("INSERT INTO postings VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def _list(self, entry: Entry) -> None:
        header = entry.header
        teller = Teller(self._name, Coinage.read(self._label(COINAGE) or COINS.default))
        told = [(step, teller.tell(step)) for step in header.steps]
        belongs = {"day": header.day, "session": header.session}
        if header.happened:
            belongs.update([Moment.read(header.happened)])
        reason = header.overrule["reason"] if header.overrule else ""
        row = (
            *(
                entry.number,
                header.action,
                header.author,
                header.time,
                header.party,
                header.day,
                header.session,
            ),
            *(belongs["day"], belongs["session"], header.happened, header.corrects),
            " ".join(header.overrule["rules"]) if header.overrule else None,
            *(header.declared, len(header.secrets or ()), None),
            " ".join(words for step, words in told if step.get("main")),
            fold(plain(" ".join([*(words for _, words in told), reason]))),
        )
        self.db.execute(f"INSERT INTO entries VALUES ({', '.join('?' * len(row))})", row)
        if header.undoes:
            self.db.execute("UPDATE entries SET undone_by = ? WHERE entry = ?", (entry.number, header.undoes))

    def _note_mentions(self, entry: Entry) -> None:
        header = entry.header
        words = {word for step in header.steps for word in _strings(step["values"])}
        refs = {
            word
            for word in words
            if len(word) < 40 and (":" in word or word == "world") and self._label(NAMED + word)
        }
        refs.update(side for payment in payments_in(entry) for side in payment[:2])
        for earlier in filter(None, (header.within, header.undoes)):
            refs.update(
                row[0] for row in self.db.execute("SELECT ref FROM mentions WHERE entry = ?", [earlier])
            )
        self.db.executemany(
            "INSERT INTO mentions VALUES (?, ?)", [(ref, entry.number) for ref in sorted(refs)]
        )
