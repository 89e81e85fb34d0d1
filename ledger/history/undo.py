"""G6: an entry is undone by a later one, and only while no live entry depends on it."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ledger.cards.pile import DRAWN, MOVED
from ledger.chance.seeds import ROLLED
from ledger.engine.action import Action, action, action_named
from ledger.engine.aggregate import OnUndo, class_of
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy
from ledger.folding import fold
from ledger.journal.entry import Entry
from ledger.journal.secret import is_digest
from ledger.money.purse import Payment, payments_in, transfer

MOST_NAMED = 8
# How many entries back a player's latest is looked for.
SEAT_REACH = 1000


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
            f"Entry {number} ({entry.header.action}) can never be undone.",
            Remedy("journal.correct", entry=number),
        )
    if correction := next(corrections_of(view, number), None):
        return Refused(
            "G6",
            f"Entry {number} cannot be undone, because entry {correction} has corrected it.",
            Remedy("journal.undo_first", entry=number, first=f"entry {correction} first"),
            entry=correction,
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


def latest_of_seat(view: View, player: str) -> Entry | None:
    """G11: the latest live entry that a player made from their seat."""
    for number in range(view.head.number, max(view.head.number - SEAT_REACH, 1), -1):
        entry = view.entry(number)
        header = entry.header
        is_theirs = header.seat and fold(header.author) == fold(player)
        if is_theirs and header.undoes is None and view.undone_by(number) is None:
            return entry
    return None


def shows_or_uses_chance(entry: Entry) -> bool:
    """Whether anyone learnt something by it, which taking it back would not make them forget."""
    passes_a_secret = any(is_digest(moved["slot"]) for _, moved in entry.facts(MOVED))
    return bool(entry.header.opens or entry.facts(DRAWN, ROLLED) or passes_a_secret)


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
        for payer, payee, amount, purpose in reversed(payments_in(entry)):
            transfer(decision, Payment(payee, payer, amount, purpose))
            decision.explain("journal.paid_back", "G2", payer=payee, payee=payer, amount=amount)
        for key, version in _versions_before(entry).items():
            policy = class_of(key).ON_UNDO
            if policy is OnUndo.REVERT or (
                policy is OnUndo.REVERT_IF_FREE and not any(_dependants(decision, key, entry.number))
            ):
                decision.revert(key, version)
        return Undone(entry.number)
