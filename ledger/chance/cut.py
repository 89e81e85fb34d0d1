"""The players' cut."""

from typing import NamedTuple

from ledger.chance.seeds import Chance
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, Remedy


class CutTaken(NamedTuple):
    cut: str


@action("chance.cut", permanent=True)
class Cut(Action):
    words: str

    def perform(self, decision: Decision) -> CutTaken:
        if not self.words.strip():
            raise BadInput("A cut needs some words.", Remedy("chance.cut"))
        decision.load(Chance).take_cut(self.words)
        decision.announce("chance.cut", words=self.words)
        return CutTaken(self.words)
