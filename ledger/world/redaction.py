"""G16: withholding a note's words from the players. Nothing stored is rewritten."""

from collections.abc import Iterator
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.action import Action, action
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.timeline import Timeline
from ledger.engine.view import View
from ledger.errors import BadInput, Remedy
from ledger.world.notes import Telling, tellings
from ledger.world.wording import HASHED, REDACT, REDACTED, mark_of


class Redaction(Aggregate):
    """Keyed by the digest of one version of a note's words, or by its mark if they are hashed."""

    KIND = "redaction"

    def __init__(self) -> None:
        self.entry: int | None = None

    @event("Made", topic=REDACTED)
    def make(self, entry: int) -> None:
        self.entry = entry


class Redacted(NamedTuple):
    redacted: int
    # Some of its words are hashed, so the players' journal still holds them.
    in_journal: bool


def versions(view: View, told: Telling) -> Iterator[tuple[str, bool]]:
    """The digest or the mark of each wording that a note has had, undone ones too, and whether it is hashed."""
    later = view.entries(view.linked("corrects", told.entry))
    amending = (step for entry in later for step in entry.steps if step.values.get("entry") == told.entry)
    for key, _, values, *_ in (told.step, *amending):
        if "words" in values:
            yield values["words"], False
        elif values.get("of", "text") == "text":
            yield from ((mark_of(values[name]), True) for name in HASHED.get(key, ()) if name in values)


@action(REDACT, permanent=True)
class Redact(Action):
    """It is for good. Otherwise a bare `undo` could put the words back before the players."""

    entry: int
    why: str = ""
    # The entries that whispered it. Their players can no longer read them.
    whispers: tuple[int, ...] = ()

    def perform(self, decision: Decision) -> Redacted:
        found = dict(each for told in tellings(decision, self.entry) for each in versions(decision, told))
        for whispered in decision.entries(self.whispers):
            found |= {step.values["whisper"]: False for step in whispered.steps if "whisper" in step.values}
        if not found:
            raise BadInput(
                f"Entry {self.entry} is not a note that the players can read.", Remedy("note.list")
            )
        fresh = [each for key in found if (each := decision.rely_on(Redaction, key)).entry is None]
        if not fresh:
            raise BadInput(f"The note of entry {self.entry} has been redacted already.")
        for each in fresh:
            each.make(self.entry)
        decision.side_with(decision.entry(self.entry).header.party)
        decision.announce("redaction.made", "G16", entry=self.entry, why=self.why)
        return Redacted(self.entry, any(found.values()))


def still_in_journal(view: View) -> list[int]:
    """The redacted notes of which some words are hashed, even if the redaction is later than this view."""
    now = View(Timeline(view.timeline.store))
    redacted = {each.entry for each in now.all(Redaction) if each.entry and each.entry <= view.head.number}
    return sorted(
        entry
        for entry in redacted
        if any(is_hashed for told in tellings(now, entry) for _, is_hashed in versions(now, told))
    )
