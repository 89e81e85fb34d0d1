"""F1: a character's Gifts and Flaws, which stories draw on."""

from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.action import Action, action
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Remedy, choose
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


class Trait(NamedTuple):
    """A Gift or a Flaw. `who` is an id, until the trait is `named`."""

    who: str
    kind: str
    text: str

    def named(self, view: View) -> "Trait":
        return self._replace(who=name_of(view, self.who))


class TraitsHeld(NamedTuple):
    name: str
    gifts: list[str]
    flaws: list[str]


def traits_of(view: View, people: list[str]) -> list[Trait]:
    return [
        Trait(who, kind, text)
        for who in people
        for kind in KINDS
        for text in view.load(Traits, who).held[kind]
    ]


def _outcome(decision: Decision, traits: Traits) -> TraitsHeld:
    return TraitsHeld(name_of(decision, traits.key), list(traits.held[GIFT]), list(traits.held[FLAW]))


@action("faction.trait")
class GainTrait(Action):
    who: str
    kind: str
    text: str

    def perform(self, decision: Decision) -> TraitsHeld:
        sheet, traits = in_play(decision, self.who), decision.rely_on(Traits, self.who)
        decision.side_with(sheet.party)
        kind, text = choose(self.kind, KINDS, "kind of trait"), self.text.strip()
        name = name_of(decision, self.who)
        held, level = traits.held[kind], sheet.detail("level", LEVEL_UNLESS_GIVEN)
        if not text:
            raise BadInput(f"A {kind.title()} needs some words.", 'For example: "good with knives".')
        if fold(text) in map(fold, held):
            raise BadInput(f"{name} has that {kind.title()} already.")
        if len(held) >= level:
            decision.refuse(
                "F1",
                f"{name} may have one {kind.title()} for each level, and has {len(held)} at level {level}.",
                Remedy("faction.raise_level", noun=kind_of(self.who), name=name, level=len(held) + 1),
            )
        traits.gain(kind, text)
        decision.announce("faction.trait_gained", "F1", who=self.who, kind=kind, text=text)
        return _outcome(decision, traits)


@action("faction.drop_trait")
class DropTrait(Action):
    who: str
    kind: str
    text: str

    def perform(self, decision: Decision) -> TraitsHeld:
        require(decision, self.who, *PEOPLE)
        kind, traits = choose(self.kind, KINDS, "kind of trait"), decision.rely_on(Traits, self.who)
        text = choose(self.text, traits.held[kind], kind.title())
        traits.drop(kind, text)
        decision.announce("faction.trait_dropped", "F1", who=self.who, kind=kind, text=text)
        return _outcome(decision, traits)
