"""Forging each event of a campaign in turn, and asking `verify --deep` about the entry that holds it."""

import copy
import json
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

from ledger.cards.playing import WITH_JOKERS
from ledger.cards.tarot import TAROT
from ledger.errors import LedgerError
from ledger.history.checking import Check
from ledger.history.verify import Verification, perform_again
from ledger.journal.encoding import encode
from ledger.journal.entry import Entry, chain_hash
from ledger.journal.row import as_stored
from ledger.journal.secret import is_digest
from ledger.store.files import blank_store

MADE_UP = "ab" * 32
DROP, REPEAT, NOTHING = "(dropped)", "(repeated)", "(unchanged)"


class Forgery(NamedTuple):
    # The place of a row among the entry's header and events.
    place: int
    topic: str
    # DROP, REPEAT, NOTHING, or the path of a field, such as ("faces", 0).
    change: str | tuple
    value: object = None
    with_secret: bool = False

    @property
    def field(self):
        """The path without the places in lists, such as "args.notation"."""
        if isinstance(self.change, str):
            return self.change
        return ".".join(key for key in self.change if isinstance(key, str))


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, key))
    else:
        yield path, value


def _others(value):
    """Values that are as likely as can be to pass for this one."""
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1, value - 1]
    if not isinstance(value, str):
        return [1]
    for kind in (WITH_JOKERS, TAROT, ("table", "ledger", "chosen", "prepared"), ("open", "hidden")):
        if value in kind:
            others = [each for each in kind if each != value]
            return others[:: max(len(others) // 2, 1)] if len(others) > 3 else others
    if is_digest(value):
        return ["cd" * 32]
    start, last = value[:-1], value[-1:]
    return [start + str((int(last) + 1) % 10) if last.isdigit() else value + "x"]


def forgeries(entry) -> Iterator[Forgery]:
    """Each event dropped, repeated, or with one field changed. Each comes with and without a made-up secret."""
    yield Forgery(0, "entry", NOTHING, with_secret=True)
    for place, row in enumerate([entry.header_row, *entry.events]):
        changes = [(DROP, None), (REPEAT, None)] if place else []
        changes += [
            (path, other) for path, value in leaves(json.loads(row.state)) for other in _others(value)
        ]
        for change, value in changes:
            for with_secret in (False, True):
                yield Forgery(place, row.topic, change, value, with_secret)


def forged(entry, forgery, previous):
    """The entry with its versions and its hash put right, as a careful forger would."""
    rows, (place, _, change, value, with_secret) = [entry.header_row, *entry.events], forgery
    if change in (DROP, REPEAT):
        key, shift = rows[place].originator_id, -1 if change == DROP else 1
        rows[place + (change == REPEAT) :] = [
            row._replace(originator_version=row.originator_version + shift * (row.originator_id == key))
            for row in rows[place + (change == DROP) :]
        ]
    elif change != NOTHING:
        rows[place] = _with(rows[place], change, value)
    if with_secret:
        rows[0] = _with(rows[0], ("secrets",), [*json.loads(rows[0].state).get("secrets", ()), MADE_UP])
    return Entry(rows[0], rows[1:], entry.secrets, chain_hash(previous, rows))


def _with(row, path, value):
    holder = fields = json.loads(row.state)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = copy.deepcopy(value)
    return row._replace(state=encode(fields))


class Copy:
    """A journal that grows by an entry at a time, and is asked about a last entry that it does not keep.

    A players' copy has the secrets that are opened by then, which leaves a forger the most room.
    """

    def __init__(self, *, whole):
        self.whole, self.store, self._unopened = whole, blank_store(), {}

    def close(self):
        self.store.close()

    def holds_with(self, entry):
        """Whether `verify --deep` passes. Only this entry is checked, as a long check's second process would."""
        connection, before, found = self.store.connection, entry.number - 1, Verification()
        with connection.transaction(commit=True), connection.rolled_back():
            try:
                check = Check(self.store, whole=self.whole, after=before)
                check.take(self._append(entry))
                perform_again(self.store, found, before, entry.number, lambda each, _: each, whole=self.whole)
            except LedgerError:
                return False
            finally:
                connection.query("ROLLBACK TO SAVEPOINT rolled_back")
        return found.ok

    def add(self, entry):
        with self.store.connection.transaction(commit=True):
            check = Check(self.store, whole=self.whole, after=entry.number - 1)
            # It takes the snapshots that keep later loads short.
            check.take(self._append(entry))
            written = (check.held[row.originator_id] for row in entry.events)
            self.store.index.mark_open({each.id: each.open_until() for each in written})
        self._unopened.update((secret.digest, secret) for secret in entry.secrets)
        for digest in entry.header.opens or ():
            self._unopened.pop(digest, None)

    def _append(self, entry):
        if not self.whole:
            opens = entry.header.opens or ()
            self.store.events.insert_events(
                as_stored([self._unopened[digest].row() for digest in opens if digest in self._unopened])
            )
            own = [secret for secret in entry.secrets if secret.digest in opens]
            entry = Entry(entry.header_row, entry.events, own, entry.hash)
        self.store.append([entry])
        return entry


def uncaught(entries, choose, *, whole):
    """The forgeries that pass, each with its true entry. `choose` picks which of an entry's are tried."""
    with closing(Copy(whole=whole)) as journal:
        for entry in entries:
            assert journal.holds_with(entry), f"The true entry {entry.number} does not hold."
            previous = journal.store.head().hash
            for forgery in choose(entry):
                if journal.holds_with(forged(entry, forgery, previous)):
                    yield entry, forgery
            journal.add(entry)
