"""Notes, public or the GM's own."""

from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.action import Action, Hidden, action
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.errors import BadInput, Remedy
from ledger.world.names import require


class Note(Aggregate):
    KIND = "note"

    def __init__(self) -> None:
        self.text: str | None = None
        self.secret: str | None = None

    @event("Written", topic="note.written")
    def write(self, text: str | None = None, secret: str | None = None) -> None:
        self.text, self.secret = text, secret

    @event("Revealed", topic="note.revealed")
    def reveal(self, secret: str, salt: str, value: str) -> None:
        self.text, self.secret = value, None


class NoteWritten(NamedTuple):
    secret: bool


class NoteRevealed(NamedTuple):
    text: str


@action("note.write")
class WriteNote(Action):
    """Only an old entry has hidden text. A secret note is now a secret entry, which hides whom it is about too."""

    text: str | Hidden
    about: tuple[str, ...] = ()

    def perform(self, decision: Decision) -> NoteWritten:
        if not (self.text.value if isinstance(self.text, Hidden) else self.text).strip():
            raise BadInput("The note is empty.")
        for ref in self.about:
            require(decision, ref)
        note = decision.rely_on(Note, str(decision.number))
        if isinstance(self.text, Hidden):
            note.write(secret=decision.digest_of(self.text))
            decision.announce("note.secret", secret=note.secret, about=self.about)
        else:
            note.write(text=self.text)
            decision.announce("note.written", text=self.text, about=self.about)
        return NoteWritten(note.secret is not None)


@action("note.reveal", permanent=True)
class RevealNote(Action):
    entry: int

    def perform(self, decision: Decision) -> NoteRevealed:
        note = decision.rely_on(Note, str(self.entry))
        if note.secret is None:
            raise BadInput(f"Entry {self.entry} is not a secret note.", Remedy("note.list"))
        secret = decision.disclose(note.secret)
        note.reveal(secret.digest, secret.salt, secret.value)
        decision.announce("note.revealed", entry=self.entry, text=secret.value)
        return NoteRevealed(secret.value)
