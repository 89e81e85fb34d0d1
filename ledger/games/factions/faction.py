"""Factions, and who is in their garrisons (F1). The coffers are the faction's purse."""

from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.action import Action, action
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy
from ledger.games.factions.rules import tenths
from ledger.money.purse import balance_of, pay
from ledger.world.names import PEOPLE, WORLD, add_named, creation_order, kind_of, name_of, require
from ledger.world.parties import in_party
from ledger.world.sheet import Sheet, in_play


class Faction(Aggregate):
    """Keyed by its id, such as "faction:4"."""

    KIND = "faction"

    def __init__(self) -> None:
        self.party = ""
        self.npc = False
        # F9: an NPC faction's own, if the GM has given it one.
        self.alignment: str | None = None

    @event("Founded", topic="faction.founded")
    def found(self, party: str, npc: bool = False) -> None:
        self.party, self.npc = party, npc

    @event("Aligned", topic="faction.aligned")
    def align(self, alignment: str) -> None:
        self.alignment = alignment


class Post(Aggregate):
    """Where a character is, or last was, in garrison. Keyed by the character."""

    KIND = "faction.post"

    def __init__(self) -> None:
        self.faction = ""
        self.present = False

    @event("Entered", topic="faction.garrisoned")
    def enter(self, faction: str, dues: int = 0) -> None:
        self.faction, self.present = faction, True

    @event("Left", topic="faction.recalled")
    def leave(self) -> None:
        self.present = False


class Founded(NamedTuple):
    name: str
    npc: bool
    coffers: int


class Garrisoned(NamedTuple):
    faction: str
    dues: int
    coffers: int
    garrison: list[str]


class Recalled(NamedTuple):
    recalled: list[str]


def standing(view: View, ref: str) -> Faction:
    """A faction that takes part in an action."""
    named = require(view, ref, "faction")
    if named.retired:
        was = view.load(Faction, ref)
        hint = Remedy("faction.found_another", npc=was.npc)
        raise Refused(
            "G10", f"{named.name} has been disbanded.", hint if was.npc else in_party(view, was.party, hint)
        )
    return view.rely_on(Faction, ref)


def garrison_of(view: View, faction: str) -> list[str]:
    posts = [view.rely_on(Post, post.key) for post in view.all(Post) if post.faction == faction]
    return sorted((post.key for post in posts if post.present), key=creation_order)


def alignment_of(view: View, who: str) -> str:
    return str(view.rely_on(Sheet, who).detail("alignment", "neutral"))


@action("faction.new")
class Found(Action):
    name: str
    npc: bool = False
    coffers: int = 0

    def perform(self, decision: Decision) -> Founded:
        ref = add_named(decision, "faction", self.name)
        decision.rely_on(Faction, ref).found(require(decision, decision.party, "party").key, self.npc)
        if self.coffers:
            pay(decision, WORLD, ref, self.coffers, "opening coffers")
        decision.announce("faction.founded", faction=ref, npc=self.npc, amount=self.coffers)
        return Founded(name_of(decision, ref), self.npc, self.coffers)


@action("faction.garrison")
class Garrison(Action):
    faction: str
    who: tuple[str, ...]
    dues: bool = True

    def perform(self, decision: Decision) -> Garrisoned:
        faction = standing(decision, self.faction)
        _check_named_once(decision, self.who)
        decision.side_with(faction.party)
        decision.declared = not self.dues
        paid = sum(self._enter(decision, faction, who) for who in self.who)
        # Seen through a view of its own, so that this entry does not depend on who else is there.
        present = garrison_of(View(decision.timeline), self.faction)
        return Garrisoned(
            faction=name_of(decision, self.faction),
            dues=paid,
            coffers=balance_of(decision, self.faction),
            garrison=[name_of(decision, who) for who in present],
        )

    def _enter(self, decision: Decision, faction: Faction, who: str) -> int:
        name, post = require(decision, who, *PEOPLE).name, decision.rely_on(Post, who)
        # G10: one who was retired only because their player is away may be declared back in.
        if self.dues:
            in_play(decision, who)
        if post.present:
            hint = Remedy("faction.recall", name=name)
            raise Refused(
                "F1", f"{name} is in the garrison of {name_of(decision, post.faction)} already.", hint
            )
        if (kind_of(who) == "npc") != faction.npc:
            kind = "an NPC faction, whose garrison is of NPCs" if faction.npc else "a faction of PCs"
            hint = Remedy("faction.name_pc_faction" if faction.npc else "faction.name_npc_faction")
            decision.refuse(
                "F1", f"{name} cannot enter the garrison: {name_of(decision, faction.key)} is {kind}.", hint
            )
        dues = tenths(balance_of(decision, who)) if self.dues else 0
        post.enter(faction.key, dues)
        if dues:
            pay(decision, who, faction.key, dues, "dues")
        decision.announce(
            "faction.garrisoned", "F1" if self.dues else "G8", who=who, faction=faction.key, dues=dues
        )
        return dues


@action("faction.recall")
class Recall(Action):
    who: tuple[str, ...]

    def perform(self, decision: Decision) -> Recalled:
        _check_named_once(decision, self.who)
        for who in self.who:
            name, post = require(decision, who, *PEOPLE).name, decision.rely_on(Post, who)
            if not post.present:
                raise Refused("F1", f"{name} is in no garrison.", Remedy("faction.list_garrisons"))
            decision.side_with(decision.load(Faction, post.faction).party)
            post.leave()
            decision.announce("faction.recalled", "F1", who=who, faction=post.faction)
        return Recalled([name_of(decision, who) for who in self.who])


def _check_named_once(view: View, people: tuple[str, ...]) -> None:
    if not people:
        raise BadInput("Nobody is named.")
    if twice := [who for who in people if people.count(who) > 1]:
        raise BadInput(f"{name_of(view, twice[0])} is named twice.")


def on_retire(decision: Decision, ref: str) -> None:
    """G10: the dead and the departed no longer sway the dice or lend their Assets."""
    post = decision.rely_on(Post, ref)
    if post.present:
        post.leave()
        decision.explain("faction.recalled", "G10", who=ref, faction=post.faction)
