"""A secret roll has a seed of its own, so the campaign's seeds neither give it away nor wait for it."""

from ledger.chance.notation import faces_of
from ledger.chance.stream import below
from ledger.engine.supply import Need, Supply


class SeededDice(Supply):
    """Dice that follow from one seed and the players' cut, counting from 0."""

    def __init__(self, seed: str, cut: str) -> None:
        super().__init__(deal=False)
        self._seed, self._cut, self._counter = seed, cut, 0

    def die(self, need: Need) -> int:
        faces = faces_of(need.what)
        pick, self._counter = below(len(faces), self._seed, self._counter, self._cut)
        self.dealt = True
        return faces[pick]
