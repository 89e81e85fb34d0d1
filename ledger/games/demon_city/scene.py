"""The cards on a party's table, who threw each, and the round of combat."""

from typing import TypedDict

from eventsourcing.domain import event

from ledger.cards.dealing import move
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.games.demon_city.case import deck_of
from ledger.games.demon_city.outcomes import CombatEnded
from ledger.games.demon_city.rules import carried_value, is_high, number, value

# Zones of the pile.
TABLE, CARRIED = "table", "carried"


class LyingCard(TypedDict):
    card: str
    foe: str
    # For a carried card, the round from which it is due.
    due: int | None


class ClashThrow(TypedDict):
    """A foe's latest Throw that was not for damage."""

    cards: list[str]
    values: list[int]
    drawn: list[str]
    # Each PC who has met it, and who won: None for a tie that is not settled.
    winners: dict[str, str | None]


class Scene(Aggregate):
    """Keyed by party."""

    KIND = "horror.scene"

    def __init__(self) -> None:
        # The entry that began the combat. Outside one it is None, and the round is 0.
        self.combat: int | None = None
        self.round = 0
        # In drawing order.
        self.lying: list[LyingCard] = []
        # The foes defeated since the last Throw.
        self.defeated: list[str] = []
        # The foes who have not thrown since their defeat.
        self.fallen: list[str] = []
        # By foe: those of this round, or outside combat the one on the table.
        self.throws: dict[str, ClashThrow] = {}

    @event("RoundBegan", topic="horror.round_began")
    def begin_round(self, combat: int, round: int) -> None:
        self.combat, self.round, self.throws = combat, round, {}

    @event("Thrown", topic="horror.thrown")
    def throw(
        self, foe: str, spent: list[str], drawn: list[str], carried: list[str], damage: bool = False
    ) -> None:
        """`spent` were carried into this Throw, and `carried` are those of `drawn` that are carried out of it."""
        self.defeated = []
        self.fallen = [each for each in self.fallen if each != foe]
        if not self.combat:
            self.throws = {}
        if not damage:
            values = [*map(carried_value, spent), *map(value, drawn)]
            self.throws[foe] = ClashThrow(cards=[*spent, *drawn], values=values, drawn=drawn, winners={})
        self.lying = [each for each in self.lying if each["due"] and each["card"] not in spent]
        for each in self.lying:
            if each["foe"] == foe and not damage:
                each["due"] = self.round + 1
        self.lying += [
            {"card": card, "foe": foe, "due": self.round + 1 if card in carried else None}
            for card in (*spent, *drawn)
        ]

    @event("Dropped", topic="horror.dropped")
    def drop(self, cards: list[str]) -> None:
        for each in self.lying:
            if each["card"] in cards:
                each["due"] = None

    @event("Defeated", topic="horror.defeated")
    def defeat(self, foe: str, blow: str, offered: list[str]) -> None:
        if foe not in self.defeated:
            self.defeated.append(foe)
        if foe not in self.fallen:
            self.fallen.append(foe)
        self.throws.pop(foe, None)

    @event("Clashed", topic="horror.clashed")
    def clash(self, pc: str, foe: str, values: list[int], bonus: int, winner: str | None) -> None:
        self.throws[foe]["winners"][pc] = winner

    @event("Settled", topic="horror.settled")
    def settle(self, pc: str, foe: str, winner: str) -> None:
        self.throws[foe]["winners"][pc] = winner

    @event("Removed", topic="horror.removed")
    def remove(self, cards: list[str]) -> None:
        self.lying = [each for each in self.lying if each["card"] not in cards]

    @event("CombatEnded", topic="horror.combat_ended")
    def end_combat(self) -> None:
        self.combat, self.round, self.throws = None, 0, {}

    @event("Cleared", topic="horror.cleared")
    def clear(self) -> None:
        self.lying, self.fallen, self.throws = [], [], {}

    def ties(self) -> list[tuple[str, str]]:
        """H9: the PC and the foe of each Clash that waits for the Host."""
        met = ((pc, foe, won) for foe, throw in self.throws.items() for pc, won in throw["winners"].items())
        return [(pc, foe) for pc, foe, winner in met if winner is None]

    def cards(self, foe: str | None = None) -> list[str]:
        return [each["card"] for each in self.lying if foe in (None, each["foe"])]

    def spoils(self, foe: str) -> list[str]:
        """H4: what this foe's defeat would offer."""
        return self.cards(foe if self.combat else None)

    def has_offered(self, foe: str) -> bool:
        """Whether another defeat of this foe would offer the same cards again."""
        return foe in self.defeated and bool(self.spoils(foe))

    def all_carried(self) -> list[str]:
        return [card for foe in self.carriers() for card in self.carried(foe)]

    def carried(self, foe: str) -> list[str]:
        """H3, in order of use: any that are due in this round, and then by the highest printed number."""
        held = [each for each in self.lying if each["due"] and each["foe"] == foe]
        held.sort(key=lambda each: ((each["due"] or 0) > self.round, -number(each["card"])))
        return [each["card"] for each in held]

    def due(self, foe: str) -> list[str]:
        """H3: the carried cards that this foe's next Clash would start with, in this round."""
        ready = {each["card"] for each in self.lying if each["due"] and each["due"] <= self.round}
        return [card for card in self.carried(foe) if card in ready]

    def carriers(self) -> list[str]:
        """The foes who carry a card."""
        return list(dict.fromkeys(each["foe"] for each in self.lying if each["due"]))

    def would_carry(self, card: str) -> bool:
        return self.combat is not None and is_high(card)


def scene_of(decision: Decision) -> Scene:
    """The party's scene. An entry made during a combat is part of it."""
    scene = decision.rely_on(Scene, decision.party)
    decision.within = scene.combat
    return scene


def drop_carried(decision: Decision, scene: Scene, foe: str) -> list[str]:
    """They lie on the table like any other card, until the next Throw."""
    cards = scene.carried(foe)
    if cards:
        for card in cards:
            move(decision, deck_of(decision, scene.key), card, CARRIED, TABLE)
        scene.drop(cards)
        decision.explain("horror.dropped", "H3", foe=foe, cards=cards)
    return cards


def end_combat(decision: Decision, scene: Scene) -> CombatEnded:
    rounds = scene.round
    decision.announce("horror.combat_ended", "H3", rounds=rounds)
    dropped = [card for foe in scene.carriers() for card in drop_carried(decision, scene, foe)]
    scene.end_combat()
    return CombatEnded(rounds, dropped)
