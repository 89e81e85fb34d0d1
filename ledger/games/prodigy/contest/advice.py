"""Advice on a contest, where every undefeated card does harm by its value."""

from collections.abc import Iterator, Sequence

from ledger.cards.playing import value_of
from ledger.engine.view import View
from ledger.games.prodigy.cardplay.advice import Advice, Position, Verdict, advise
from ledger.games.prodigy.cardplay.rules import Argument, Pairing, standing


def advice_for(view: View, position: Position) -> Advice:
    def judge(arguments: Sequence[Argument], pairing: Pairing) -> Iterator[Verdict]:
        undefeated = standing(position.resistance, pairing)
        yield Verdict(undefeated, sum(map(value_of, undefeated)))

    return advise(position, judge)
