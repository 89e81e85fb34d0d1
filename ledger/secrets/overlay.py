"""The campaign as the GM sees it: the unrevealed plans, performed over the record and never saved."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from ledger.engine.aggregate import FOREVER
from ledger.engine.decision import Call, Decision
from ledger.engine.supply import Supply
from ledger.engine.timeline import Timeline
from ledger.engine.view import View
from ledger.errors import LedgerError, Unusable
from ledger.journal.row import EventRow
from ledger.journal.secret import Secret
from ledger.journal.steps import Step
from ledger.secrets.inheriting import Estates, pass_on
from ledger.secrets.notes import SecretNotes
from ledger.secrets.prep import Plan, Prep, carry_out, plan_of
from ledger.world.names import Named, creation_order

REF = re.compile(r"[a-z]+:[0-9]+(\.[0-9]+)?")


class Preparation(NamedTuple):
    """An unrevealed entry, as it comes out now."""

    entry: int
    day: int
    plan: Plan
    steps: list[Step]
    # The ids of what it brings into being, such as "npc:7".
    things: list[str]
    # The secret entries that must be revealed no later than it.
    rests_on: set[int]
    # Why it cannot be performed as things stand.
    problem: str | None = None


class Overlay(Timeline):
    """A timeline that starts as a copy of another. With `prepared`, it then has that one's secret things too."""

    def __init__(self, base: Timeline, *, prepared: bool = True, since: int = 0) -> None:
        """`since` leaves out the secrets of earlier entries."""
        store = base.store
        head = store.head(base.stored) if base.unsaved else base.head
        super().__init__(store, base.stored if base.is_past else None, head=head)
        self.base = base
        self.go_partway(base.partway)
        self.follow(base.unsaved)
        self.restate(base.restatement)
        self.preparations: list[Preparation] = []
        self.things: set[str] = set()
        self.notes = SecretNotes()
        # The secret entries that changed each aggregate.
        self._writers: dict[str, set[int]] = {}
        self._made: set[str] = set()
        self._estates = Estates()
        if prepared:
            later = (prep for prep in View(self).open(Prep, FOREVER) if prep.entry >= since)
            waiting = sorted(later, key=lambda prep: prep.entry)
            base.find_secrets(prep.secret for prep in waiting if prep.secret)
            # A campaign can have hundreds of secret notes, which would otherwise be a trip to the store each.
            self.hold_all(f"{kind}:{prep.entry}" for prep in waiting for kind in ("note", "note.words"))
            for prep, following in zip_longest(waiting, waiting[1:]):
                self.preparations.append(self._lay_over(prep))
                self._pass_on(before=following.entry if following else FOREVER)

    def secret(self, digest: str) -> Secret | None:
        return self._secrets.get(digest) or self.base.secret(digest)

    def words(self, digest: str) -> Secret | None:
        return self._secrets.get(digest) or self.base.words(digest)

    def save(self) -> None:
        raise RuntimeError("An overlay is never saved.")

    def is_secret(self, aggregate_id: str) -> bool:
        """Whether an aggregate belongs to a secret thing: a sheet, say, or a holder's count of a secret item."""
        parts = aggregate_id.partition(":")[2].split("/")
        return aggregate_id in self.things or not self.things.isdisjoint(parts)

    def is_unrecorded(self, aggregate_id: str) -> bool:
        """Whether only secret entries have ever changed an aggregate."""
        return aggregate_id in self._made

    @cached_property
    def telling_of(self) -> dict[str, list[Preparation]]:
        """By id, the secret entries whose steps name it."""
        found: dict[str, list[Preparation]] = {}
        for each in self.preparations:
            for ref in set(re.findall("'([a-z]+:[0-9.]+)'", repr(each.steps))):
                found.setdefault(ref, []).append(each)
        return found

    def revealed_with(self, entry: int) -> list[int]:
        """A secret entry, and the later changes to what it made that rest on no other secret."""
        chosen = {entry}
        for each in self.preparations:
            if each.plan.follows and each.rests_on and each.rests_on <= chosen:
                chosen.add(each.entry)
        return sorted(chosen)

    def _lay_over(self, prep: Prep) -> Preparation:
        plan = plan_of(View(self), prep)
        self.notes.take(prep.entry, plan)
        events: list[EventRow] = []
        outside, self.on_event = self.on_event, events.append
        try:
            done, _ = carry_out(self, prep, plan)
        except Unusable:
            raise
        except LedgerError as error:
            self.forget(events)
            return Preparation(
                prep.entry, prep.day, plan, [], [], set(), _undone_beneath(View(self), plan) or error.message
            )
        finally:
            self.on_event = outside
        self._estates.note(View(self), prep.entry, events)
        written = {event.originator_id for event in events}
        touched = filter(self.is_secret, written | done.reads.keys())
        rests_on = {entry for key in touched for entry in self._writers.get(key, ())}
        things = things_made(events, prep.entry)
        self.things.update(things)
        self._take_in(events, prep.entry)
        return Preparation(prep.entry, prep.day, plan, done.steps, things, rests_on)

    def _pass_on(self, before: int) -> None:
        """Let heirs inherit, as part of the secret entry that brought each thing."""
        for lot in self._estates.lots():
            decision = Decision(self, Call(""), Supply())
            outside, self.on_event = self.on_event, decision.events.append
            try:
                pass_on(decision, lot, before)
            finally:
                self.on_event = outside
            if decision.events:
                self._take_in(decision.events, lot.entry)
                next(each for each in self.preparations if each.entry == lot.entry).steps.extend(
                    decision.steps
                )

    def _take_in(self, events: list[EventRow], entry: int) -> None:
        self.loader.events.add(events)
        self._made.update(event.originator_id for event in events if event.originator_version == 1)
        for event in events:
            self._writers.setdefault(event.originator_id, set()).add(entry)


def _undone_beneath(view: View, plan: Plan) -> str | None:
    """The cause, if something that a plan names is gone because the entry that added it was undone."""
    given = (each for value in plan.args.values() for each in (value if isinstance(value, list) else [value]))
    for ref in (each for each in (*given, plan.party) if isinstance(each, str) and REF.fullmatch(each)):
        if not view.load(Named, ref).name and view.undone_by(number := creation_order(ref)[0]):
            return f"It rests on entry {number}, which has been undone."
    return None


def things_made(events: Iterable[EventRow], entry: int) -> list[str]:
    """What these events give a first name to, or key by the number of their entry."""
    firsts = (event.originator_id for event in events if event.originator_version == 1)
    ids = (each.removeprefix(f"{Named.KIND}:") for each in firsts)
    return [each for each in ids if each.partition(":")[2].partition(".")[0] == str(entry)]


def with_secrets(view: View) -> View:
    """The same moment, as the GM sees it."""
    return view if isinstance(view.timeline, Overlay) else View(Overlay(view.timeline))


def in_the_open(view: View) -> View:
    """The same moment, as the players see it."""
    return in_the_open(View(view.timeline.base)) if isinstance(view.timeline, Overlay) else view


def broken_since(before: Overlay, now: View) -> list[tuple[int, str]]:
    """The secret entries that could be performed before and cannot be now, each with the reason."""
    sound = {each.entry for each in before.preparations if each.problem is None}
    after = Overlay(now.timeline).preparations
    return [(each.entry, each.problem) for each in after if each.problem and each.entry in sound]
