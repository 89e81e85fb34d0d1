"""G16: a note's words are kept beside its entry, as a secret is, so that a redaction can withhold them."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

from ledger.engine.view import View
from ledger.errors import Damaged, SecretMissing
from ledger.journal.encoding import Json, decode, encode, utf8
from ledger.journal.secret import Secret
from ledger.store.store import Store

WORDED, REDACTED = "note.worded", "redaction.made"
REDACT, REDACTIONS = "redaction.make", "redaction:"
# Where an earlier release, or a rule file's move, put a note's words into what is hashed.
HASHED = {"note.written": ("text",), "note.revealed": ("text",), "amend.words": ("now", "was")}


class Wording(NamedTuple):
    """One version of a note. Its stored form is part of the file format."""

    # Markdown.
    text: str
    title: str = ""
    # By the key of each `[[link]]`: what had that name in the open when it was written, or None.
    links: Mapping[str, str | None] = {}

    def stored(self) -> str:
        return encode({name: value for name, value in self._asdict().items() if value}).decode()

    @classmethod
    def from_stored(cls, value: str) -> "Wording":
        fields = decode(value.encode())
        return cls(fields.get("text", ""), fields.get("title", ""), fields.get("links", {}))


def mark_of(hashed: str) -> str:
    """What a redaction knows hashed words by, since they have no digest."""
    return sha256(utf8(f"hashed:{hashed}")).hexdigest()


class Wordings:
    """The words of the notes that a reader has been told of. Only the GM, with secrets shown, reads redacted ones."""

    def __init__(
        self,
        find: Callable[[str], Secret | None],
        redactions: Callable[[], Iterable[str]],
        *,
        gm: bool = False,
    ) -> None:
        self._find, self._redactions, self.gm = find, redactions, gm

    @classmethod
    def of(cls, view: View, *, gm: bool = False) -> "Wordings":
        """A redaction holds in the past too."""
        timeline = view.timeline
        return cls(timeline.words, lambda: timeline.ids_ever(REDACTIONS, REDACT), gm=gm)

    @classmethod
    def in_store(cls, store: Store) -> "Wordings":
        return cls(store.secret, lambda: store.ids(REDACTIONS))

    @cached_property
    def withheld(self) -> Collection[str]:
        """The digests of the redacted words, and the marks of those that are hashed."""
        return {each.removeprefix(REDACTIONS) for each in self._redactions()}

    def is_redacted(self, values: Json, field: str = "text") -> bool:
        """Of a step that has the digest `words`, or else hashed words in that field."""
        if not self.withheld:
            return False
        if "words" in values:
            return values["words"] in self.withheld
        return values[field] is None or mark_of(values[field]) in self.withheld

    def read(self, values: Json, field: str = "text") -> Wording | None:
        """As `is_redacted`. None if they are withheld from this reader."""
        if self.is_redacted(values, field) and not (self.gm and (values.get("words") or values[field])):
            return None
        if "words" not in values:
            return Wording(values[field])
        if (secret := self._find(values["words"])) is None:
            raise SecretMissing
        return Wording.from_stored(secret.value)

    def spelled_out(self, values: Json) -> Json:
        """For a program: the `text` and any `title` that a step has only the digest of, unless they are withheld."""
        wording = self.read(values) if "words" in values else None
        return {"text": wording.text} | ({"title": wording.title} if wording.title else {}) if wording else {}

    def scrubbed(self, data: Any) -> Any:
        """Stored JSON, with null for any hashed words that are withheld, and for a plan that holds them."""
        if self.gm or not self.withheld:
            return data
        if isinstance(data, dict):
            return {key: self.scrubbed(value) for key, value in data.items()}
        if isinstance(data, list):
            return list(map(self.scrubbed, data))
        return None if isinstance(data, str) and self._holds_withheld(data) else data

    def _holds_withheld(self, text: str) -> bool:
        if mark_of(text) in self.withheld or mark_of(text.strip()) in self.withheld:
            return True
        return text.startswith('{"action":"note.write","args":{"text":') and self._is_withheld_plan(text)

    def _is_withheld_plan(self, text: str) -> bool:
        try:
            return mark_of(decode(text.encode())["args"]["text"]) in self.withheld
        except Damaged:
            return False


def shown_words(store: Store, last: int) -> set[str]:
    """The digests of the words that have been public by that entry, redacted or not."""
    rows = store.events_under("note.words:", last)
    return {decode(row.state)["words"] for row in rows if row.topic == WORDED}
