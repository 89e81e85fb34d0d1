"""One action as it is stored: a header, its events, its secret parts and its hash, in that order."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from hashlib import sha256
from types import NoneType
from typing import NamedTuple

from ledger.errors import BadInput, Damaged, TooNew
from ledger.journal.encoding import Json, decode, encode
from ledger.journal.row import EventRow
from ledger.journal.secret import SECRET, Secret
from ledger.journal.steps import Step, StoredStep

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
    steps: Sequence[StoredStep]
    session: int | None = None
    within: int | None = None
    corrects: int | None = None
    happened: str | None = None
    overrule: Json | None = None
    declared: bool = False
    undoes: int | None = None
    secrets: Sequence[str] | None = None
    opens: Sequence[str] | None = None
    # G11: the author is a player, acting from their seat.
    seat: bool = False
    # Fresh randomness from that player's phone, which goes into whatever the entry is dealt.
    stir: str | None = None
    # G19: the number of the request that the GM grants with this entry.
    grants: int | None = None

    def row(self, number: int) -> EventRow:
        fields = {k: v for k, v in zip(self._fields, self, strict=True) if v is not None and v is not False}
        return EventRow(JOURNAL, number, HEADER, encode(fields))


_REQUIRED_TYPES = (str, dict, str, str, str, int, str, dict, list)
_OPTIONAL_TYPES = (int, int, int, str, dict, bool, int, list, list, bool, str, int)
# A required field that is absent is null, which is of the wrong type.
_ABSENT = dict.fromkeys(Header._fields) | Header._field_defaults


@cache
def _well_typed(*types: type) -> bool:
    required, optional = types[: len(_REQUIRED_TYPES)], types[len(_REQUIRED_TYPES) :]
    return required == _REQUIRED_TYPES and all(
        found in (wanted, NoneType) for found, wanted in zip(optional, _OPTIONAL_TYPES, strict=True)
    )


def _header_in(data: bytes, number: int) -> Header:
    fields = decode(data)
    # Twice as quick as `Header(**fields)`.
    header = tuple.__new__(Header, (_ABSENT | fields).values())
    if len(header) > len(_ABSENT):
        raise TooNew(f'the entry field "{min(fields.keys() - _ABSENT.keys())}"')
    if _well_typed(*map(type, header)):
        return header
    if _ABSENT.keys() - Header._field_defaults.keys() - fields.keys():
        raise Damaged("An entry's header is incomplete.", entry=number)
    raise Damaged("An entry's header has a field of the wrong type.", entry=number)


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


def chain_hash(previous: str, rows: Iterable[EventRow]) -> str:
    """SHA-256 over netstrings: the previous hash, then each row's aggregate, version, topic and bytes."""
    framed = [_netstring(previous)]
    for key, version, topic, data in rows:
        digits = b"%d" % version
        before, between = _frame(key, len(digits), topic, len(data))
        framed += before, digits, between, data, b","
    return sha256(b"".join(framed)).hexdigest()


def _netstring(text: str) -> bytes:
    data = text.encode()
    return b"%d:%b," % (len(data), data)


@lru_cache(maxsize=2000)
def _frame(key: str, version_length: int, topic: str, data_length: int) -> tuple[bytes, bytes]:
    """What comes before a row's version, and between that and its bytes. Many rows have the same."""
    return b"%b%d:" % (_netstring(key), version_length), b",%b%d:" % (_netstring(topic), data_length)


class Entry:
    __slots__ = ("_header", "events", "hash", "header_row", "number", "secrets")

    def __init__(
        self, header_row: EventRow, events: Sequence[EventRow], secrets: Sequence[Secret], hash: str
    ) -> None:
        self.number = header_row.originator_version
        self.header_row = header_row
        self.events = events
        self.secrets = secrets
        self.hash = hash
        self._header: Header | None = None

    @property
    def header(self) -> Header:
        if self._header is None:
            self._header = _header_in(self.header_row.state, self.number)
        return self._header

    @property
    def steps(self) -> list[Step]:
        return [Step.from_stored(stored) for stored in self.header.steps]

    @property
    def head(self) -> Head:
        return Head(self.number, self.hash)

    def follows(self, previous: str) -> bool:
        return chain_hash(previous, [self.header_row, *self.events]) == self.hash

    def facts(self, *topics: str) -> list[tuple[EventRow, Json]]:
        return [(event, decode(event.state)) for event in self.events if event.topic in topics]

    def rows(self) -> list[EventRow]:
        closing = EventRow(CHAIN, self.number, HASH, b'{"hash":"%b"}' % self.hash.encode())
        return [self.header_row, *self.events, *(secret.row() for secret in self.secrets), closing]


# Passes a known number of entries through, perhaps showing how far they have got.
Progress = Callable[[Iterable[Entry], int], Iterable[Entry]]


def hash_in(row: EventRow) -> str:
    match = _CLOSING.fullmatch(row.state) if type(row.state) is bytes else None
    if not match or row.topic != HASH:
        raise Damaged("An entry's hash is unreadable.", entry=row.originator_version)
    return match[1].decode()


def group(rows: Iterable[EventRow], first: int) -> Iterator[Entry]:
    """Cut a run of stored rows into entries, numbered from `first`."""
    number = first
    events: list[EventRow] = []
    secrets: list[Secret] = []
    for row in rows:
        key, version, topic, data = row
        try:
            if (
                type(key) is not str
                or type(version) is not int
                or type(topic) is not str
                or type(data) is not bytes
            ):
                raise Damaged("One of its events has been altered.")
            if key != CHAIN:
                if secrets or topic == SECRET:
                    secrets.append(Secret.from_row(row))
                else:
                    events.append(row)
                continue
            if not events or events[0][:2] != (JOURNAL, number):
                raise Damaged("Its header is missing or out of place.")
            if version != number:
                raise Damaged("Its hash is missing or out of place.")
            entry = Entry(events.pop(0), events, secrets, hash_in(row))
        except Damaged as error:
            raise Damaged(f"Entry {number} is damaged. {error.message}", entry=number, cited=True) from None
        yield entry
        number, events, secrets = number + 1, [], []
    if events or secrets:
        raise Damaged(f"Entry {number} is damaged. Its hash is missing.", entry=number, cited=True)
