"""G6: an entry is undone by a later one, and only while no live entry depends on it."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ledger.engine.action import Action, action, action_named
from ledger.engine.aggregate import OnUndo, class_of
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy
from ledger.history.paying_back import pay_back
from ledger.journal.entry import Entry

MOST_NAMED = 8


def _versions_before(entry: Entry) -> dict[str, int]:
    versions: dict[str, int] = {}
    for event in entry.events:
        versions.setdefault(event.originator_id, event.originator_version - 1)
    return versions


def _dependants(view: View, aggregate: str, number: int) -> Iterator[int]:
    """The live entries after this one that read or changed the aggregate."""
    for later in view.timeline.touching(aggregate, after=number):
        if view.undone_by(later) is None and view.entry(later).header.undoes is None:
            yield later


def corrections_of(view: View, number: int) -> Iterator[int]:
    return (later for later in view.linked("corrects", number) if view.undone_by(later) is None)


def objection_to(view: View, entry: Entry) -> Refused | None:
    number = entry.number
    if undo := view.undone_by(number):
        return Refused("G6", f"Entry {number} has been undone already.", entry=undo)
    if action_named(entry.header.action).PERMANENT:
        return Refused(
            "G6",
            f"Entry {number} is of a kind that can never be undone.",
            Remedy("journal.correct", entry=number),
        )
    if correction := next(corrections_of(view, number), None):
        return Refused(
            "G6",
            f"Entry {number} cannot be undone, because entry {correction} has corrected it.",
            Remedy("journal.undo_first", entry=number, first=f"entry {correction} first"),
            entry=correction,
            cited=True,
        )
    reverted = (key for key in _versions_before(entry) if class_of(key).ON_UNDO is OnUndo.REVERT)
    found = sorted(
        {later for key in reverted for later in islice(_dependants(view, key, number), MOST_NAMED + 1)}
    )
    if not found:
        return None
    named = ", ".join(map(str, found[:MOST_NAMED])) + (" and more" if len(found) > MOST_NAMED else "")
    who = f"entries {named} depend" if len(found) > 1 else f"entry {named} depends"
    return Refused(
        "G6",
        f"Entry {number} cannot be undone, because {who} on it.",
        Remedy("journal.undo_first", entry=number, first="what depends on it first, newest first"),
        entry=found[0],
    )


def latest_undoable(view: View, author: str) -> int:
    for number in range(view.head.number, 1, -1):
        entry = view.entry(number)
        if objection_to(view, entry) is None:
            if entry.header.author != author:
                raise BadInput(
                    f"The latest entry that can be undone, {number}, is by {entry.header.author}.",
                    Remedy("journal.name_entry", entry=number),
                )
            return number
    raise Refused("G6", "There is nothing that can be undone.")


def is_secret(view: View, entry: Entry) -> bool:
    """G16: whether it holds something that the GM prepared, and has not revealed."""
    kind = {"prep.keep": "prep", "note.write": "note", "whisper.tell": "whisper"}.get(entry.header.action)
    return bool(kind and view.timeline.hold(f"{kind}:{entry.number}").state()["secret"])


class Undone(NamedTuple):
    undone: int


@action("journal.undo", permanent=True)
class Undo(Action):
    entry: int
    why: str = ""

    def perform(self, decision: Decision) -> Undone:
        entry = decision.entry(self.entry)
        if objection := objection_to(decision, entry):
            raise objection
        decision.undoes, decision.within = entry.number, entry.header.within
        decision.side_with(entry.header.party)
        decision.announce("journal.undone", "G6", entry=entry.number, why=self.why)
        pay_back(decision, entry)
        for key, version in _versions_before(entry).items():
            policy = class_of(key).ON_UNDO
            if policy is OnUndo.REVERT or (
                policy is OnUndo.REVERT_IF_FREE and not any(_dependants(decision, key, entry.number))
            ):
                decision.revert(key, version)
        return Undone(entry.number)
