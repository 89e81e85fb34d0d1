"""Holding an entry to the campaign's guards, limits and locks, and running its triggers.

All of it goes by the entry's events. So it holds whichever command made them, and a replay comes out the same.
Every change in a campaign with such a file imports this, so it imports expressions only when one is to be worked out.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from ledger.engine.action import Action, Outcome
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import Refused
from ledger.journal.row import EventRow
from ledger.rules.book import DEEDS, RuleFile, rule_files
from ledger.rules.limits import Limit, limits_in
from ledger.rules.objection import Objection
from ledger.rules.rewinding import Rewinder
from ledger.world.names import Named, name_of

if TYPE_CHECKING:
    from ledger.rules.triggers import Triggers

T = TypeVar("T")

# After one of these, somebody has learnt something that a refusal would not make them forget.
SHOWING = ("chance.spent", "pile.opened")
TURNED = "calendar.turned"
LOCKABLE = ("counter.count", "pile")
UNDO, SESSION_START = "journal.undo", "session.start"
# No guard or limit refuses these. A new game session changes nothing but the counters that return to their start.
NEVER_STOPPED = (SESSION_START, "prep.reveal", "character.retire", "character.pass_on")


def perform(decision: Decision, action: Action) -> Outcome:
    """Perform an entry's action under the files in force."""
    files = [file for file in rule_files(decision) if file.acts_by_itself]
    if not files or action.NAME in ("rules.add", "rules.remove"):
        return action.perform(decision)
    if action.NAME == UNDO and not decision.call.seat:
        return action.perform(decision)
    return Enforcement(decision, action, files).perform()


class Enforcement:
    def __init__(self, decision: Decision, action: Action, files: list[RuleFile]) -> None:
        self.decision, self.action, self.files = decision, action, files
        # What is read through this is not relied on, so a guard or a limit keeps no entry from being undone.
        self.view = View(decision.timeline)
        self.rewinder = Rewinder(decision)
        self.has_shown = False
        # What the file declares whose move is being made.
        self._keys: Collection[str] | None = None
        self._limits: list[Limit] = [limit for file in files for limit in limits_in(file)]
        self._is_guarded = any(each["on"] in DEEDS for file in files for each in file.each("guards"))
        self._occasions = {each["on"].split()[0] for file in files for each in file.each("triggers")}
        self._locks = {ref: file for file in files for ref in file.locked}
        self._triggers: Triggers | None = None
        self._is_exempt = action.NAME in (UNDO, *NEVER_STOPPED) or self._is_inheritance()
        # How many of the entry's events have been held to the guards and limits.
        self._checked = 0
        self._attempts = 0

    def perform(self) -> Outcome:
        decision = self.decision
        decision.timeline.on_event = self._before_event
        if self.action.NAME != UNDO:
            decision.house = self
        try:
            outcome = self.action.perform(decision)
            if self.action.NAME == UNDO:
                self._check_players_undo()
                return outcome
            self.settle()
            self._is_exempt = False
            # A secret sets its triggers off when it is revealed.
            if not decision.call.in_secret:
                if self.action.NAME == SESSION_START and "session" in self._occasions:
                    self.triggers.on_session()
                if self._triggers:
                    self._triggers.on_counters()
            return outcome
        finally:
            self.rewinder.tidy()

    @property
    def triggers(self) -> "Triggers":
        if self._triggers is None:
            # Most entries set no trigger off.
            from ledger.rules.triggers import Triggers

            self._triggers = Triggers(self.decision, self.rewinder, self.files)
        return self._triggers

    def happenings(self, first: int, last: int) -> Iterator[tuple[int, Callable[[], None]]]:
        return iter(self.triggers.on_days(first, last) if self._occasions & {"day", "month"} else ())

    def _before_event(self, row: EventRow) -> None:
        decision, kind = self.decision, row.originator_id.partition(":")[0]
        if kind in LOCKABLE and decision.call.seat and decision.house:
            self._check_lock(row.originator_id.partition(":")[2].partition("/")[0])
        if row.topic == TURNED or (row.topic in SHOWING and not self.has_shown):
            # This is the last moment at which what came before can be refused, and leave no trace.
            self.settle()
        self.has_shown = self.has_shown or row.topic in SHOWING
        if kind == "counter.count" and self._occasions & {"counter", "clock"} and decision.house:
            self.triggers.watch(row)
        self.rewinder.note(row)
        decision.events.append(row)
        if row.topic == TURNED and not self._attempts:
            # What a new day itself changes, such as a counter that returns to its start, is nobody's doing.
            self._checked = len(decision.events)

    # Locks

    def _check_lock(self, ref: str) -> None:
        file = self._locks.get(ref)
        if file is None:
            return
        # An effect, and what follows the dice in a game, come from the GM's tables and rules.
        if (self._attempts or self.has_shown) if self._keys is None else ref in self._keys:
            return
        raise Refused(
            "G11",
            f"Only the GM and the rule file {file.key} can change {name_of(self.view, ref)}.",
            "Make one of its moves, or ask the GM.",
        )

    @contextmanager
    def with_keys(self, refs: Collection[str]) -> Iterator[None]:
        outer, self._keys = self._keys, refs
        try:
            yield
        finally:
            self._keys = outer

    # Guards and limits

    def settle(self) -> None:
        """Hold the events that have not been checked yet to the guards and limits."""
        if self._attempts:
            return
        start, self._checked = self._checked, len(self.decision.events)
        for objection in self._unless_overruled(self._objections(start)):
            if not self.has_shown:
                raise objection.refusal
            # This is rare.
            from ledger.rules.putting_right import put_right

            with self._attempting():
                put_right(self.decision, self.rewinder, objection, start)
            self._checked = len(self.decision.events)

    def attempt(self, change: Callable[[], T]) -> tuple[T, Refused | None]:
        self.settle()
        mark = self.rewinder.mark()
        try:
            with self._attempting():
                result = change()
            objections = self._unless_overruled(self._objections(mark.events))
            if objections:
                self.rewinder.take_back(mark)
        except BaseException:
            self._checked = min(self._checked, mark.events)
            raise
        if not self._attempts:
            self._checked = len(self.decision.events)
        return result, objections[0].refusal if objections else None

    def start_afresh(self) -> None:
        self._checked = len(self.decision.events)

    @contextmanager
    def _attempting(self) -> Iterator[None]:
        self._attempts += 1
        try:
            yield
        finally:
            self._attempts -= 1

    def _unless_overruled(self, objections: list[Objection]) -> list[Objection]:
        if self.decision.call.overrule is None:
            return objections
        for each in objections:
            self.decision.refuse(str(each.refusal.rule), each.refusal.message)
        return []

    def _objections(self, start: int) -> list[Objection]:
        events = self.decision.events[start:]
        if self._is_exempt or not events:
            return []
        found: list[Objection] = []
        if self._is_guarded and any(
            row.originator_id.startswith(("purse", "item", "named")) for row in events
        ):
            # Only a guarded deed needs expressions.
            from ledger.rules.guards import objections

            found += objections(self.decision, self.action, self.rewinder, self.files, start)
        for limit in self._limits:
            found += limit.objections(self.view, self.decision.party, events, lambda: self.rewinder.at(start))
        return found

    def _is_inheritance(self) -> bool:
        """G15: after an undo, what a retired character got back goes on to their heir."""
        given = vars(self.action)
        if self.action.NAME != "item.give" or not self.view.load(Named, given["origin"]).retired:
            return False
        # Only a retired character has an heir.
        from ledger.world.heirs import successor

        return bool(
            given["purpose"] == "inheritance" and successor(self.view, given["origin"], 0) == given["to"]
        )

    def _check_players_undo(self) -> None:
        """A player could otherwise hand things over, be given others, and take the first ones back."""
        decision = self.decision
        for limit in self._limits:
            for each in limit.objections(
                self.view, decision.party, decision.events, lambda: self.rewinder.at(0)
            ):
                then = self.view.as_of((decision.undoes or 1) - 1)
                if each.excess(self.view) > each.excess(then):
                    raise Refused(
                        "G11", f"{each.refusal.message} So only the GM can undo entry {decision.undoes}."
                    )
