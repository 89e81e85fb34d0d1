"""One action as it is stored: a header, its events, its secret parts and its hash, in that order."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from eventsourcing.persistence import StoredEvent

from ledger.errors import BadInput, Damaged, TooNew
from ledger.journal.encoding import Json, decode, encode
from ledger.journal.secret import SECRET, Secret

JOURNAL, HEADER = "journal", "entry"
CHAIN, HASH = "chain", "hash"
NO_HASH = "0" * 64
_CLOSING = re.compile(rb'\{"hash":"([0-9a-f]{64})"}')


class Header(NamedTuple):
    action: str
    args: Json
    author: str
    time: str
    party: str
    day: int
    rules: str
    reads: Mapping[str, int]
    steps: Sequence[Json]
    session: int | None = None
    within: int | None = None
    corrects: int | None = None
    happened: str | None = None
    overrule: Json | None = None
    declared: bool = False
    undoes: int | None = None
    secrets: Sequence[str] | None = None
    opens: Sequence[str] | None = None

    def row(self, number: int) -> StoredEvent:
        fields = {k: v for k, v in self._asdict().items() if v is not None and v is not False}
        return StoredEvent(JOURNAL, number, HEADER, encode(fields))


# A few are kept, not each entry's own, so that a long run of unsaved entries stays small.
@lru_cache(maxsize=64)
def _header_in(data: bytes, number: int) -> Header:
    fields = decode(data)
    try:
        return Header(**fields)
    except TypeError:
        if unknown := fields.keys() - set(Header._fields):
            raise TooNew(f'the entry field "{min(unknown)}"') from None
        raise Damaged("An entry's header is incomplete.", entry=number) from None


class Head(NamedTuple):
    number: int
    hash: str

    @property
    def seal(self) -> str:
        return f"{self.number}:{self.hash}"

    @classmethod
    def from_seal(cls, text: str) -> "Head":
        """It may be pasted with the words around it."""
        match = re.search(r"(?<![0-9])([1-9][0-9]{0,11}):([0-9a-f]{64})\b", text.lower())
        if not match:
            raise BadInput(
                f'"{text}" is not a whole seal.', "A seal is an entry's number, a colon and 64 hex digits."
            )
        return cls(int(match[1]), match[2])


def chain_hash(previous: str, rows: Iterable[StoredEvent]) -> str:
    """SHA-256 over netstrings: the previous hash, then each row's aggregate, version, topic and bytes."""
    framed = [b"%d:%b," % (len(previous), previous.encode())]
    for row in rows:
        key, version, topic = (
            str(row.originator_id).encode(),
            b"%d" % row.originator_version,
            row.topic.encode(),
        )
        data = row.state
        framed.append(
            b"%d:%b,%d:%b,%d:%b,%d:%b,"
            % (len(key), key, len(version), version, len(topic), topic, len(data), data)
        )
    return sha256(b"".join(framed)).hexdigest()


class Entry:
    __slots__ = ("events", "hash", "header_row", "number", "secrets")

    def __init__(
        self, header_row: StoredEvent, events: Sequence[StoredEvent], secrets: Sequence[Secret], hash: str
    ) -> None:
        self.number = header_row.originator_version
        self.header_row = header_row
        self.events = events
        self.secrets = secrets
        self.hash = hash

    @property
    def header(self) -> Header:
        return _header_in(self.header_row.state, self.number)

    @property
    def head(self) -> Head:
        return Head(self.number, self.hash)

    def follows(self, previous: str) -> bool:
        return chain_hash(previous, [self.header_row, *self.events]) == self.hash

    def facts(self, *topics: str) -> Iterator[tuple[StoredEvent, Json]]:
        return iter([(event, decode(event.state)) for event in self.events if event.topic in topics])

    def rows(self) -> list[StoredEvent]:
        closing = StoredEvent(CHAIN, self.number, HASH, encode({HASH: self.hash}))
        return [self.header_row, *self.events, *(secret.row() for secret in self.secrets), closing]


# Passes a known number of entries through, perhaps showing how far they have got.
Progress = Callable[[Iterable[Entry], int], Iterable[Entry]]


def hash_in(row: StoredEvent) -> str:
    match = _CLOSING.fullmatch(row.state) if type(row.state) is bytes else None
    if not match or row.topic != HASH:
        raise Damaged("An entry's hash is unreadable.", entry=row.originator_version)
    return match[1].decode()


def group(rows: Iterable[StoredEvent], first: int) -> Iterator[Entry]:
    """Cut a run of stored rows into entries, numbered from `first`."""
    number = first
    held: list[StoredEvent] = []
    for row in rows:
        if row.originator_id != CHAIN:
            held.append(row)
            continue
        try:
            entry = _assemble(number, held, row)
        except Damaged as error:
            raise Damaged(f"Entry {number} is damaged. {error.message}", entry=number) from None
        yield entry
        number, held = number + 1, []
    if held:
        raise Damaged(f"Entry {number} is damaged. Its hash is missing.", entry=number)


def _assemble(number: int, rows: Sequence[StoredEvent], closing: StoredEvent) -> Entry:
    if not rows or (rows[0].originator_id, rows[0].originator_version) != (JOURNAL, number):
        raise Damaged("Its header is missing or out of place.")
    if closing.originator_version != number:
        raise Damaged("Its hash is missing or out of place.")
    events: list[StoredEvent] = []
    secrets: list[Secret] = []
    for row in rows:
        if (
            type(row.state) is not bytes
            or type(row.topic) is not str
            or type(row.originator_version) is not int
        ):
            raise Damaged("One of its events has been altered.")
        if secrets or row.topic == SECRET:
            secrets.append(Secret.from_row(row))
        else:
            events.append(row)
    if not events:
        raise Damaged("Its header is missing or out of place.")
    return Entry(events[0], events[1:], secrets, hash_in(closing))
