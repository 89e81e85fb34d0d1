"""The notes among the secret entries. Amending one keeps a whole new version, and only the latest is ever revealed."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.engine.aggregate import FOREVER
from ledger.engine.view import View
from ledger.journal.encoding import Json
from ledger.secrets.prep import Plan, Prep, plan_of
from ledger.world.notes import WriteNote


class SecretNote(NamedTuple):
    # Each version's entry, the earliest first.
    entries: tuple[int, ...]
    # Of the latest version's `WriteNote`.
    args: Json

    @property
    def number(self) -> int:
        return int(self.args.get("note", self.entries[0]))


class SecretNotes:
    """Those that are not revealed or undone, found from their plans alone."""

    def __init__(self) -> None:
        self._notes: dict[int, SecretNote] = {}
        # The number of the note that each entry is a version of, and of the one that has each note's passages.
        self._numbers: dict[int, int] = {}
        self._passages: dict[int, int] = {}

    @classmethod
    def of(cls, view: View) -> "SecretNotes":
        found, waiting = cls(), sorted(view.open(Prep, FOREVER), key=lambda prep: prep.entry)
        view.find_secrets(prep.secret for prep in waiting if prep.secret)
        for prep in waiting:
            found.take(prep.entry, plan_of(view, prep))
        return found

    def take(self, entry: int, plan: Plan) -> None:
        """Give it each secret entry, in order."""
        if plan.action != WriteNote.NAME:
            return
        number = self._numbers[entry] = plan.args.get("note", entry)
        earlier = self._notes[number].entries if number in self._notes else ()
        self._notes[number] = SecretNote((*earlier, entry), plan.args)
        if "of" in plan.args and not earlier:
            self._passages.setdefault(plan.args["of"], number)

    def drop(self, note: SecretNote) -> None:
        del self._notes[note.number]
        self._passages.pop(note.args.get("of", 0), None)

    def __iter__(self) -> Iterator[SecretNote]:
        return iter(self._notes.values())

    def note(self, entry: int) -> SecretNote | None:
        """The one that this entry is a version of."""
        return self._notes.get(self._numbers.get(entry, 0))

    def passages_of(self, number: int) -> SecretNote | None:
        return self._notes.get(self._passages.get(number, 0))
