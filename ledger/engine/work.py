"""The unit of work. Every change is performed here, whether or not it is then saved."""

from datetime import UTC, datetime
from typing import NamedTuple

from ledger.chance.supply import Supply
from ledger.engine.act import FIRST_PARTY, Act, Call
from ledger.engine.action import Action, arguments_of
from ledger.engine.timeline import Timeline
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.journal.encoding import Json
from ledger.journal.entry import Entry, Header, chain_hash
from ledger.registry import rules_of
from ledger.world.calendar import Calendar, Moment
from ledger.world.names import require
from ledger.world.parties import Sitting


class Done(NamedTuple):
    entry: Entry
    outcome: Json
    # As it was before it was encoded, which saves a long import from decoding each one.
    header: Header


class Work(View):
    def perform(self, action: Action, call: Call, supply: Supply | None = None) -> Done:
        now = datetime.now(UTC).isoformat(timespec="seconds")
        done = rehearse(self.timeline, action, call, supply or Supply(), now)
        self.timeline.add(done.entry, done.header)
        return done


def rehearse(timeline: Timeline, action: Action, call: Call, supply: Supply, time: str) -> Done:
    """Make an action's entry. The held aggregates keep its events, unless it fails."""
    act = Act(timeline, call, supply)
    outside, timeline.witness = timeline.witness, act.events.append
    try:
        _check(act)
        arguments = arguments_of(action, act.digest_of)
        outcome = action.perform(act)
        supply.check_all_used()
        header = _header(act, action.NAME, arguments, time)
        row = header.row(act.number)
    except BaseException:
        timeline.forget(act.events)
        raise
    finally:
        timeline.witness = outside
    entry = Entry(row, act.events, act.secrets, chain_hash(timeline.head.hash, [row, *act.events]))
    return Done(entry, outcome, header)


def _check(act: Act) -> None:
    call = act.call
    if not call.author.strip():
        raise BadInput("The author's name is empty.")
    if call.overrule is not None and not call.overrule.strip():
        raise BadInput("An overrule needs a reason.", 'For example: --overrule "he is in disguise".')
    if call.party not in (None, FIRST_PARTY):
        require(act, act.party, "party")
    if call.corrects is not None:
        act.entry(call.corrects)
    if call.happened is not None:
        Moment.read(call.happened).check_past(View(act.timeline))


def _header(act: Act, name: str, arguments: Json, time: str) -> Header:
    call = act.call
    written = {event.originator_id for event in act.events}
    return Header(
        action=name,
        args=arguments,
        author=call.author,
        time=time,
        party=act.party,
        day=act.glance(Calendar).day,
        session=act.session or act.glance(Sitting, act.party).session,
        rules=rules_of(name),
        reads={key: version for key, version in act.reads.items() if key not in written},
        steps=act.steps,
        within=act.within,
        corrects=call.corrects,
        happened=call.happened and str(Moment.read(call.happened)),
        overrule={"reason": call.overrule, "rules": act.overruled} if act.overruled else None,
        declared=act.declared,
        undoes=act.undoes,
        secrets=[secret.digest for secret in act.secrets] or None,
        opens=act.opened or None,
    )
