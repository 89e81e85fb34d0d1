"""The actions that persuasion and contests share. Each of those stores them under names of its own."""

from dataclasses import dataclass
from typing import ClassVar

from ledger.engine.action import Action
from ledger.engine.decision import Decision
from ledger.games.prodigy.cardplay import plays
from ledger.games.prodigy.cardplay.attempt import Attempt
from ledger.games.prodigy.cardplay.opening import Ending
from ledger.games.prodigy.cardplay.outcomes import Improved, Played
from ledger.registry import part_of


class _InAttempt(Action):
    def attempt(self, decision: Decision) -> Attempt:
        """The party's attempt, which must be of the part that this action is named after."""
        return plays.resume(decision, part_of(self.NAME))


@dataclass(frozen=True, eq=False, repr=False)
class Play(_InAttempt):
    """P4: commit cards, and turn up those that resist."""

    ENDING: ClassVar[Ending]

    cards: tuple[str, ...]

    def perform(self, decision: Decision) -> Played:
        return plays.play(decision, self.attempt(decision), self.cards, type(self).ENDING)


@dataclass(frozen=True, eq=False, repr=False)
class Change(_InAttempt):
    """P6: discard one card to give another the other suit of its colour."""

    card: str
    discard: str

    def perform(self, decision: Decision) -> Improved:
        return plays.change(decision, self.attempt(decision), self.card, self.discard)


@dataclass(frozen=True, eq=False, repr=False)
class Raise(_InAttempt):
    """P6 to P8: add to a card's value, with money or with the companions in `using`."""

    card: str
    by: int = 1
    discard: str | None = None
    using: tuple[str, ...] = ()

    def perform(self, decision: Decision) -> Improved:
        return plays.raise_card(
            decision, self.attempt(decision), self.card, self.by, self.discard, self.using
        )
