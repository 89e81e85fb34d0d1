"""Notes, public or the GM's own."""

from collections.abc import Iterator
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.action import Action, Hidden, action
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Remedy
from ledger.journal.entry import Entry
from ledger.journal.steps import Step
from ledger.world.names import require
from ledger.world.wording import WORDED


class NoteWords(Aggregate):
    """Keyed by the note's number, which is that of the entry that first wrote it."""

    KIND = "note.words"

    def __init__(self) -> None:
        self.words: str | None = None

    @event("Worded", topic=WORDED)
    def word(self, words: str) -> None:
        """The secret of that digest is public, unless it is redacted."""
        self.words = words


class Note(Aggregate):
    """One whose words are hashed: a rule file's, or an earlier release's."""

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
    """It has `words`, or else hashed `text`. A secret note is this action in a secret entry."""

    text: str | Hidden = ""
    about: tuple[str, ...] = ()
    # A stored `Wording`. A plan has its digest instead, so that opening the plan puts no word into an event.
    words: str | Hidden | None = None
    # In a plan: the secret note that this is a new version of, and the note whose marked passages it holds.
    note: int | None = None
    of: int | None = None

    def step(self, number: int, words: str) -> Step:
        """As entry `number` tells it, where the words have that digest."""
        values = {"note": self.note or number, "words": words, "about": self.about}
        return Step("note.written", None, values, main=True)

    def perform(self, decision: Decision) -> NoteWritten:
        if self.words is None:
            return self._hashed(decision)
        for ref in self.about:
            require(decision, ref)
        if self.note and not decision.call.in_secret:
            raise BadInput("Only a secret note has versions of its own.")
        if self.note and decision.undone_by(self.note):
            raise BadInput(f"It amends entry {self.note}, which has been undone.")
        words = decision.digest_of(self.words) if isinstance(self.words, Hidden) else self.words
        decision.rely_on(NoteWords, str(self.note or decision.number)).word(words)
        decision.tell([self.step(decision.number, words)])
        return NoteWritten(False)

    def _hashed(self, decision: Decision) -> NoteWritten:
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
            decision.tell([Step("note.written", None, {"text": self.text, "about": self.about}, main=True)])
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


class Telling(NamedTuple):
    """The step that made a note public."""

    entry: int
    place: int
    step: Step

    @property
    def note(self) -> int:
        return int(self.step.values.get("note", self.entry))


def tellings(view: View, number: int) -> list[Telling]:
    """Of the public notes that an entry wrote, revealed or amended, or that it kept until they were revealed."""
    entry = view.entry(number)
    if entry.header.action == "amend.entry":
        entry = view.entry(entry.header.args["entry"])
    if found := list(_told_in(entry)):
        return [told for _, told in found]
    kind = "prep" if entry.header.action == "prep.keep" else Note.KIND
    later = view.entries(view.timeline.touching(f"{kind}:{entry.number}", after=entry.number))
    return [
        told
        for each in later
        for origin, told in _told_in(each)
        if origin == entry.number or entry.number in each.header.args.get("superseded", ())
    ]


def _told_in(entry: Entry) -> Iterator[tuple[int, Telling]]:
    """Each with the entry that it came from."""
    origin = entry.number
    for place, step in enumerate(entry.steps):
        if step.key in ("prep.revealed", "note.revealed"):
            origin = step.values["entry"]
        if step.key in ("note.written", "note.revealed"):
            yield origin, Telling(entry.number, place, step)
