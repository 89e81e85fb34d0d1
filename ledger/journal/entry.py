"""One action as it is stored: a header, its events, its secret parts and its hash, in that order."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from eventsourcing.persistence import StoredEvent

from ledger.errors import BadInput, Damaged, TooNew
from ledger.journal.encoding import Json, decode, encode
from ledger.journal.secret import SECRET, Secret

JOURNAL, HEADER = "journal", "entry"
CHAIN, HASH = "chain", "hash"
NO_HASH = "0" * 64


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

    @classmethod
    def from_row(cls, row: StoredEvent) -> "Header":
        fields = decode(row.state)
        try:
            return cls(**fields)
        except TypeError:
            if unknown := fields.keys() - set(cls._fields):
                raise TooNew(f'the entry field "{min(unknown)}"') from None
            raise Damaged("An entry's header is incomplete.", entry=row.originator_version) from None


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
    fields = [previous.encode()]
    for row in rows:
        fields += (
            str(row.originator_id).encode(),
            b"%d" % row.originator_version,
            row.topic.encode(),
            row.state,
        )
    return sha256(b"".join([b"%d:%b," % (len(field), field) for field in fields])).hexdigest()


class Entry:
    def __init__(
        self, header_row: StoredEvent, events: Sequence[StoredEvent], secrets: Sequence[Secret], hash: str
    ) -> None:
        self.number = header_row.originator_version
        self.header_row = header_row
        self.events = events
        self.secrets = secrets
        self.hash = hash

    @cached_property
    def header(self) -> Header:
        return Header.from_row(self.header_row)

    @property
    def head(self) -> Head:
        return Head(self.number, self.hash)

    def follows(self, previous: str) -> bool:
        return chain_hash(previous, [self.header_row, *self.events]) == self.hash

    def facts(self, *topics: str) -> Iterator[tuple[StoredEvent, Json]]:
        return ((event, decode(event.state)) for event in self.events if event.topic in topics)

    def rows(self) -> list[StoredEvent]:
        closing = StoredEvent(CHAIN, self.number, HASH, encode({HASH: self.hash}))
        return [self.header_row, *self.events, *(secret.row() for secret in self.secrets), closing]


# Passes a known number of entries through, perhaps showing how far they have got.
Progress = Callable[[Iterable[Entry], int], Iterable[Entry]]


def hash_in(row: StoredEvent) -> str:
    value = str(decode(row.state).get(HASH))
    if row.topic != HASH or row.state != encode({HASH: value}):
        raise Damaged("An entry's hash is unreadable.", entry=row.originator_version)
    return value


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
    for row in rows:
        if not (
            isinstance(row.state, bytes)
            and isinstance(row.topic, str)
            and type(row.originator_version) is int
        ):
            raise Damaged("One of its events has been altered.")
    end = next((at for at, row in enumerate(rows) if row.topic == SECRET), len(rows))
    return Entry(rows[0], rows[1:end], [Secret.from_row(row) for row in rows[end:]], hash_in(closing))
