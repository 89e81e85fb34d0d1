"""The unit of work. Every change is performed here, whether or not it is then saved."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cached_property
from typing import NamedTuple

from ledger.engine.action import Action, Outcome, arguments_of
from ledger.engine.decision import FIRST_PARTY, Call, Decision
from ledger.engine.supply import Supply
from ledger.engine.text_limit import check_texts
from ledger.engine.timeline import Timeline
from ledger.engine.view import View
from ledger.errors import BadInput, Remedy
from ledger.journal.encoding import Json
from ledger.journal.entry import Entry, Header, chain_hash
from ledger.providers import Enforce, enforcer
from ledger.registry import rules_of
from ledger.world.calendar import Calendar, Moment
from ledger.world.names import require
from ledger.world.parties import Sitting


class Performed(NamedTuple):
    entry: Entry
    outcome: Outcome
    # As it was before it was encoded, which saves a long import from decoding each one.
    header: Header


class UnitOfWork(View):
    # What the ledger recorded of its own accord, ahead of the change that was asked for.
    preliminaries: Sequence[Performed] = ()

    @property
    def last_seen(self) -> int:
        is_preliminary = self.preliminaries and self.preliminaries[-1].entry.head == self.head
        return self.head.number - (len(self.preliminaries) if is_preliminary else 0)

    @cached_property
    def _began_with_rules(self) -> bool:
        """Asked once, since the answer takes longer with each unsaved row of an import."""
        return self.has_played("rules")

    def perform(self, action: Action, call: Call, supply: Supply | None = None) -> Performed:
        check_texts((*vars(action).values(), *call))
        now = datetime.now(UTC).isoformat(timespec="seconds")
        may_have_rules = self._began_with_rules or "rules.add" in self.timeline.last_unsaved
        done = rehearse(self.timeline, action, call, supply or Supply(), now, may_have_rules=may_have_rules)
        self.timeline.add(done.entry, done.header)
        return done


def rehearse(
    timeline: Timeline, action: Action, call: Call, supply: Supply, time: str, *, may_have_rules: bool = True
) -> Performed:
    """Make an action's entry. The held aggregates keep its events, unless it fails."""
    decision = Decision(timeline, call, supply)
    outside, timeline.on_event = timeline.on_event, decision.events.append
    try:
        check_call(decision, call)
        arguments = arguments_of(action, decision.digest_of)
        has_rules = may_have_rules and decision.rules >= 2 and decision.has_played("rules")
        perform = enforcer() if has_rules else _plainly
        outcome = perform(decision, action) if call.grants is None else _granted(decision, action, perform)
        supply.check_all_used()
        header = _header(decision, action.NAME, arguments, time)
        row = header.row(decision.number)
    except BaseException:
        timeline.forget(decision.events)
        raise
    finally:
        timeline.on_event = outside
    entry = Entry(
        row, decision.events, decision.secrets, chain_hash(timeline.head.hash, [row, *decision.events])
    )
    return Performed(entry, outcome, header)


def _plainly(decision: Decision, action: Action) -> Outcome:
    return action.perform(decision)


def _granted(decision: Decision, action: Action, perform: Enforce) -> Outcome:
    # Few entries grant a request.
    from ledger.requests.requests import granting

    with granting(decision):
        outcome: Outcome = perform(decision, action)
    return outcome


def check_call(view: View, call: Call) -> None:
    if not call.author.strip():
        raise BadInput("The author's name is empty.")
    if call.overrule is not None and not call.overrule.strip():
        raise BadInput("An overrule needs a reason.", Remedy("journal.overrule_reason"))
    if call.party and call.party != FIRST_PARTY:
        require(view, call.party, "party")
    if call.corrects is not None:
        view.entry(call.corrects)
    if call.happened is not None:
        Moment.read(call.happened).check_past(View(view.timeline))


def _overrule(decision: Decision) -> Json:
    stored: Json = {"reason": decision.call.overrule, "rules": decision.overruled}
    if decision.call.guards:
        stored["guards"] = list(decision.call.guards)
    return stored


# What an import of notes records.
_MAY_BE_SESSIONLESS = ("note.write", "prep.keep", "prep.reveal", "character.add")


def _header(decision: Decision, name: str, arguments: Json, time: str) -> Header:
    call = decision.call
    written = {event.originator_id for event in decision.events}
    day, session = (
        decision.load(Calendar).day,
        decision.session or decision.load(Sitting, decision.party).session,
    )
    return Header(
        action=name,
        args=arguments,
        author=call.author,
        time=time,
        party=decision.party,
        day=day,
        session=None if call.sessionless and name in _MAY_BE_SESSIONLESS else session,
        rules=rules_of(name, call.rules),
        reads={key: version for key, version in decision.reads.items() if key not in written},
        steps=[step.stored() for step in decision.steps],
        within=decision.within,
        corrects=call.corrects,
        happened=call.happened and str(Moment.read(call.happened)),
        overrule=_overrule(decision) if decision.overruled else None,
        declared=decision.declared,
        undoes=decision.undoes,
        secrets=[secret.digest for secret in decision.secrets] or None,
        opens=decision.opened or None,
        seat=call.seat,
        grants=call.grants,
        stir=decision.supply.stir.carried_by(decision.number) if decision.supply.stir else None,
    )
