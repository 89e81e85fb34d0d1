"""F1: a character's Gifts and Flaws, which stories draw on."""

from eventsourcing.domain import event

from ledger.engine.action import Action, action
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.errors import BadInput, choose
from ledger.journal.encoding import Json
from ledger.typed import quote
from ledger.world.names import PEOPLE, fold, kind_of, name_of, require
from ledger.world.sheet import in_play

GIFT, FLAW = KINDS = ("gift", "flaw")
# Faction play begins when a character first gains a level.
LEVEL_UNLESS_GIVEN = 1


class Traits(Aggregate):
    """Keyed by the character."""

    KIND = "faction.traits"

    def __init__(self) -> None:
        self.held: dict[str, list[str]] = {kind: [] for kind in KINDS}

    @event("Gained", topic="faction.trait_gained")
    def gain(self, kind: str, text: str) -> None:
        self.held[kind].append(text)

    @event("Dropped", topic="faction.trait_dropped")
    def drop(self, kind: str, text: str) -> None:
        self.held[kind].remove(text)


def _outcome(decision: Decision, traits: Traits) -> Json:
    return {"name": name_of(decision, traits.key), **{f"{kind}s": list(traits.held[kind]) for kind in KINDS}}


@action("faction.trait")
class GainTrait(Action):
    who: str
    kind: str
    text: str

    def perform(self, decision: Decision) -> Json:
        sheet, traits = in_play(decision, self.who), decision.rely_on(Traits, self.who)
        decision.side_with(sheet.party)
        kind, text, name = (
            choose(self.kind, KINDS, "kind of trait"),
            self.text.strip(),
            name_of(decision, self.who),
        )
        held, level = traits.held[kind], sheet.detail("level", LEVEL_UNLESS_GIVEN)
        if not text:
            raise BadInput(f"A {kind.title()} needs some words.", 'For example: "good with knives".')
        if fold(text) in map(fold, held):
            raise BadInput(f"{name} has that {kind.title()} already.")
        if len(held) >= level:
            raised = f"campaign {kind_of(self.who)} set {quote(name)} --level {len(held) + 1}"
            decision.refuse(
                "F1",
                f"{name} may have one {kind.title()} for each level, and has {len(held)} at level {level}.",
                f"Record a new level with `{raised}`" + ", or give one up with --drop" * bool(held) + ".",
            )
        traits.gain(kind, text)
        decision.announce("faction.trait_gained", "F1", who=self.who, kind=kind, text=text)
        return _outcome(decision, traits)


@action("faction.drop_trait")
class DropTrait(Action):
    who: str
    kind: str
    text: str

    def perform(self, decision: Decision) -> Json:
        require(decision, self.who, *PEOPLE)
        kind, traits = choose(self.kind, KINDS, "kind of trait"), decision.rely_on(Traits, self.who)
        text = choose(self.text, traits.held[kind], kind.title())
        traits.drop(kind, text)
        decision.announce("faction.trait_dropped", "F1", who=self.who, kind=kind, text=text)
        return _outcome(decision, traits)
