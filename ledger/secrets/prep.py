"""A secret entry holds an ordinary action inside a secret. Revealing it performs that action for real."""

from dataclasses import replace
from typing import Any, NamedTuple

from eventsourcing.domain import event

from ledger.chance.seeds import KEPT, REVEALED, SEED_OPENED, Chance
from ledger.engine.action import Action, Hidden, Outcome, action, action_from
from ledger.engine.aggregate import FOREVER, Aggregate
from ledger.engine.decision import Call, Decision
from ledger.engine.supply import Supply
from ledger.engine.timeline import Timeline
from ledger.engine.view import View
from ledger.errors import BadInput, Remedy, TooNew
from ledger.journal.encoding import Json, decode, encode
from ledger.registry import RULES
from ledger.secrets.dice import SeededDice
from ledger.secrets.inheriting import Estates, from_its_heir, pass_on
from ledger.secrets.whispers import whisper
from ledger.values import Inline
from ledger.world.calendar import Calendar, today
from ledger.world.names import LONGEST_NAME, Name


class Prep(Aggregate):
    """Keyed by the secret entry's number. It is open until that is revealed."""

    KIND = "prep"

    def __init__(self) -> None:
        # The digests of its plan, and of the seed for any dice in it.
        self.secret: str | None = None
        self.seed = ""
        self.cut = ""
        self.day = 0

    @event("Kept", topic=KEPT)
    def keep(self, secret: str, seed: str, cut: str, day: int) -> None:
        self.secret, self.seed, self.cut, self.day = secret, seed, cut, day

    @event("Revealed", topic=REVEALED)
    def reveal(self, secret: str, salt: str, value: str) -> None:
        self.secret = None

    @event("Superseded", topic="prep.superseded")
    def supersede(self, secret: str) -> None:
        """A later version of its note is revealed, and this one is never opened."""
        self.secret = None

    @event("SeedOpened", topic=SEED_OPENED)
    def open_seed(self, secret: str, salt: str, value: str) -> None:
        pass

    @property
    def entry(self) -> int:
        return int(self.key)

    def open_until(self) -> int | None:
        return FOREVER if self.secret else None


class Plan(NamedTuple):
    """An action as a secret holds it. Its stored form is part of the file format."""

    action: str
    args: Json
    party: str
    overrule: str | None = None
    # The table's dice, or whether they came from the entry's seed.
    dice: list[int] | None = None
    seeded: bool = False
    # The key of each name that it gives, and to what.
    names: dict[str, str] | None = None
    # It only changes something that was secret already, and is revealed with that.
    follows: bool = False
    # The version of the rules under which the GM was told how it came out.
    rules: int = 1

    def stored(self) -> str:
        return encode({name: value for name, value in self._asdict().items() if value}).decode()


def plan_of(view: View, prep: Prep) -> Plan:
    fields = decode(view.secret(prep.secret or "").value.encode())
    if unknown := fields.keys() - set(Plan._fields):
        raise TooNew(f'the field "{min(unknown)}" of a secret entry')
    if fields.get("rules", 1) > RULES:
        raise TooNew(f"a secret entry under version {fields['rules']} of the rules")
    return Plan(args=fields.pop("args", {}), **fields)


def carry_out(timeline: Timeline, prep: Prep, plan: Plan) -> tuple[Decision, Outcome]:
    """Perform a plan as of its own entry and day, so that it makes the same ids whenever this is done."""
    view = View(timeline)
    supply = (
        SeededDice(view.secret(prep.seed).value, prep.cut) if plan.seeded else Supply((), plan.dice or ())
    )
    call = Call("", plan.party, plan.overrule, in_secret=True, rules=plan.rules)
    decision = Decision(timeline, call, supply)
    decision.number = prep.entry
    calendar = view.load(Calendar)
    now, calendar.day = calendar.day, prep.day
    try:
        return decision, from_its_heir(view, _under_a_free_name(view, prep, plan), prep.entry).perform(
            decision
        )
    finally:
        calendar.day = now


def _under_a_free_name(view: View, prep: Prep, plan: Plan) -> Action:
    """A secret reserves no name, since that would give it away. If its own has been taken, it gains a number."""
    planned: Any = action_from(plan.action, plan.args, lambda digest: view.secret(digest).value)
    if any(view.load(Name, key).bearer not in (None, ref) for key, ref in (plan.names or {}).items()):
        mark = f" ({prep.entry})"
        planned = replace(planned, name=planned.name.strip()[: LONGEST_NAME - len(mark)] + mark)
    found: Action = planned
    return found


class Kept(NamedTuple):
    secret: bool


@action("prep.keep")
class Keep(Action):
    plan: Hidden
    # Its steps and the names in them, for the GM's log. This is never opened.
    account: Hidden
    # Given only while no seed is in reserve.
    seed: Hidden | None = None
    # A note's words, whose digest the plan has. Every secret entry has some, so nobody can tell which are notes.
    words: Hidden | None = None
    # A stored `Whispered`, if some players are told of it at once.
    whisper: Hidden | None = None

    def perform(self, decision: Decision) -> Kept:
        chance = decision.load(Chance)
        seed = chance.reserve or decision.digest_of(self.seed or Hidden(decision.supply.new_seed()))
        prep = decision.rely_on(Prep, str(decision.number))
        prep.keep(decision.digest_of(self.plan), seed, chance.cut, today(decision))
        # Every secret entry takes a seed, so nobody can tell which of them are rolls.
        chance.put_in_reserve(decision.conceal(decision.supply.new_seed()))
        told = whisper(decision, self.whisper) if self.whisper else {}
        decision.announce("prep.kept", "G16", account=decision.digest_of(self.account), **told)
        return Kept(True)


class Revealed(NamedTuple):
    revealed: list[int]
    # That of the last of them.
    outcome: Inline[Outcome]


@action("prep.reveal", permanent=True)
class Reveal(Action):
    entries: tuple[int, ...]
    # The earlier versions of the note that it reveals.
    superseded: tuple[int, ...] = ()

    def perform(self, decision: Decision) -> Revealed:
        for entry in self.superseded:
            prep = _unrevealed(decision, entry)
            prep.supersede(prep.secret or "")
        estates, outcomes = Estates(), []
        for entry, following in zip(self.entries, (*self.entries[1:], decision.number), strict=True):
            earlier = len(decision.events)
            outcomes.append(_reveal(decision, entry))
            if decision.rules >= 2:
                estates.note(decision, entry, decision.events[earlier:])
                for lot in estates.lots():
                    pass_on(decision, lot, before=following)
        return Revealed(list(self.entries), outcomes[-1])


def _unrevealed(decision: Decision, entry: int) -> Prep:
    prep = decision.rely_on(Prep, str(entry))
    if prep.secret is None:
        raise BadInput(f"Entry {entry} holds no secret.", Remedy("prep.list"))
    return prep


def _reveal(decision: Decision, entry: int) -> Outcome:
    prep = _unrevealed(decision, entry)
    plan, secret = plan_of(decision, prep), prep.secret or ""
    prep.reveal(secret, *decision.disclose(secret))
    if plan.seeded:
        prep.open_seed(prep.seed, *decision.disclose(prep.seed))
    done, outcome = carry_out(decision.timeline, prep, plan)
    decision.reads = done.reads | decision.reads
    decision.declared = decision.declared or done.declared
    decision.announce("prep.revealed", "G16", entry=entry, day=prep.day)
    decision.tell(done.steps)
    if plan.seeded or plan.dice:
        decision.explain("prep.dice", "G16", seeded=plan.seeded)
    if done.overruled:
        decision.explain("prep.overruled", "G4", rules=done.overruled, reason=plan.overrule)
    return outcome
