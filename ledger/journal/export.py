"""The journal as JSON Lines: a line that says what the file is, then a line for each entry."""

import json
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any, BinaryIO, NamedTuple

from ledger.errors import Advice, BadInput, Damaged, Remedy, TooNew
from ledger.journal.encoding import encode
from ledger.journal.entry import CHAIN, HEADER, JOURNAL, NO_HASH, Entry, Head
from ledger.journal.row import EventRow
from ledger.journal.secret import SECRET, Secret

NAME, VERSION = "campaign-ledger journal", 1
PLAYER, GM = "player", "gm"
LONGEST_LINE_MB = 100

_COVER = {"format": str, "version": int, "copy": str, "entries": int, "head": str}
_ENTRY = {"entry": int, "events": list, "secrets": list, "hash": str}
_EVENT = {"aggregate": str, "version": int, "topic": str, "data": str}
_SECRET = {"salt": str, "value": str}


class Cover(NamedTuple):
    copy: str
    head: Head


def line_of(entry: int) -> int:
    return entry + 1


def journal_lines(entries: Iterable[Entry], head: Head, opened: Container[str] | None) -> Iterator[bytes]:
    """With `opened`, a player's copy: it has only those secrets."""
    copy = GM if opened is None else PLAYER
    yield encode(dict(zip(_COVER, (NAME, VERSION, copy, *head), strict=True))) + b"\n"
    for entry in entries:
        rows = (entry.header_row, *entry.events)
        events = [
            dict(
                zip(
                    _EVENT,
                    (row.originator_id, row.originator_version, row.topic, row.state.decode()),
                    strict=True,
                )
            )
            for row in rows
        ]
        secrets = [secret._asdict() for secret in entry.secrets if opened is None or secret.digest in opened]
        yield encode(dict(zip(_ENTRY, (entry.number, events, secrets, entry.hash), strict=True))) + b"\n"


class JournalReader:
    """What cannot be read is BadInput. What can be read but does not hold together is Damaged."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        self.file = file
        self.name = name
        self.line = 0
        try:
            fields = self._next()
        except BadInput:
            fields = None
        if not isinstance(fields, dict) or fields.get("format") != NAME:
            raise self._unreadable("This is not a journal.", Remedy("journal.export"))
        if type(fields.get("version")) is int and fields["version"] > VERSION:
            raise TooNew(f"journal format {fields['version']} ({name}, line 1)")
        _, version, copy, entries, head = self._fields(fields, _COVER)
        if version != VERSION or copy not in (PLAYER, GM):
            raise self._unreadable("It is damaged.")
        self.cover = Cover(copy, Head(entries, head))

    def entries(self) -> Iterator[Entry]:
        head = Head(0, NO_HASH)
        while (fields := self._next()) is not None:
            number, events, secrets, claimed = self._fields(fields, _ENTRY)
            if number != head.number + 1:
                raise Damaged(f"Entry {number} stands where entry {head.number + 1} should.")
            try:
                entry = self._entry(number, events, secrets, claimed)
            except UnicodeEncodeError:
                raise self._unreadable("It is not valid Unicode.") from None
            if not entry.follows(head.hash):
                raise Damaged(f"Entry {number} does not match its hash.")
            head = entry.head
            yield entry
        if head.number < self.cover.head.number:
            raise Damaged(
                f"The file ends after entry {head.number}, of {self.cover.head.number}: it has been cut short."
            )
        if head != self.cover.head:
            self.line = 1
            raise Damaged("The last entry is not the one that the first line names.")

    def _entry(self, number: int, events: list[Any], secrets: list[Any], claimed: str) -> Entry:
        listed = (self._fields(event, _EVENT) for event in events)
        rows = [EventRow(key, version, topic, data.encode()) for key, version, topic, data in listed]
        parts = [Secret(*self._fields(secret, _SECRET)) for secret in secrets]
        # Half of a surrogate pair can be written in JSON, but not stored.
        "".join([*(f"{row.originator_id}{row.topic}" for row in rows), *(a + b for a, b in parts)]).encode()
        if not rows or (rows[0].originator_id, rows[0].originator_version, rows[0].topic) != (
            JOURNAL,
            number,
            HEADER,
        ):
            raise Damaged(f"Entry {number} does not start with its header.")
        if any(row.originator_id in (JOURNAL, CHAIN) or row.topic == SECRET for row in rows[1:]):
            raise Damaged(f"Entry {number} holds a row that is not an event.")
        return Entry(rows[0], rows[1:], parts, claimed)

    def _next(self) -> Any:
        """The next line's JSON, or None at the end."""
        self.line += 1
        data = self.file.readline(LONGEST_LINE_MB * 10**6)
        if len(data) == LONGEST_LINE_MB * 10**6:
            raise self._unreadable(f"It is longer than {LONGEST_LINE_MB} MB.")
        # An editor may add blank lines at the end, but nothing may follow them.
        if not data.strip() and not self.file.read(10**6).strip() and not self.file.read(1):
            return None
        try:
            return json.loads(data.decode("utf-8-sig")) or {}
        except (ValueError, RecursionError):
            raise self._unreadable("It is not JSON: the file has been cut short or damaged.") from None

    def _fields(self, value: Any, shape: Mapping[str, type]) -> list[Any]:
        if not isinstance(value, dict) or {key: type(item) for key, item in value.items()} != shape:
            raise self._unreadable(f"It should have an object with exactly: {', '.join(shape)}.")
        return [value[key] for key in shape]

    def _unreadable(self, problem: str, hint: Advice = "Ask for a fresh export.") -> BadInput:
        return BadInput(f"{self.name}, line {self.line}: {problem}", hint)
