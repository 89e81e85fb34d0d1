"""The different ways in which played cards can be resolved. Pure functions of face-up cards."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ledger.cards.playing import value_of
from ledger.games.prodigy.cardplay.rules import (
    Conditions,
    Pairing,
    PlayedCard,
    best_pairing,
    bill,
    cost,
    standing,
    why_it_beats,
)

# Ten cards can be paired in millions of ways. Up to five have fewer pairings than this.
MOST_TRIED = 2000


class Result(NamedTuple):
    undefeated: list[str]
    harm: int
    # The played cards that the player must offer up to get this result.
    lose: Sequence[str] = ()


# Given the played cards, the resisting ones and the pairs, each result that can follow. The first needs no choice.
Scorer = Callable[[Sequence[PlayedCard], Sequence[str], Pairing], Iterator[Result]]


class Resolution(NamedTuple):
    result: Result
    paid: int
    # The resisting card and the played one, for each pair that the player must name.
    pairs: list[tuple[str, str]]


def by_value(
    arguments: Sequence[PlayedCard], resistance: Sequence[str], pairing: Pairing
) -> Iterator[Result]:
    """S1: in a contest spades take no cards, and every undefeated card does harm by its value."""
    undefeated = standing(resistance, pairing)
    yield Result(undefeated, sum(map(value_of, undefeated)))


def resolutions(
    arguments: Sequence[PlayedCard], resistance: Sequence[str], conditions: Conditions, score: Scorer
) -> list[Resolution]:
    """One for each difference in what is undefeated or paid: the ledger's own first (P9), then the mildest."""
    usual = best_pairing(arguments, resistance, (None,) * len(resistance), conditions)
    others = islice(_pairings(arguments, resistance, conditions, ()), MOST_TRIED)
    pairings = chain([usual], (each for each in others if _is_full(arguments, resistance, conditions, each)))
    results = ((pairing, result) for pairing in pairings for result in score(arguments, resistance, pairing))
    found: dict[tuple[int | str, ...], Resolution] = {}
    for pairing, result in islice(results, MOST_TRIED):
        paid = bill(arguments, pairing, conditions)
        pairs = [
            (card, arguments[at].card) for card, at in zip(resistance, pairing, strict=True) if at is not None
        ]
        found.setdefault(
            (paid, *result.undefeated), Resolution(result, paid, [] if pairing == usual else pairs)
        )
    first, *rest = found.values()
    return [first, *sorted(rest, key=lambda each: (each.result.harm, each.paid))]


def _fitting(
    arguments: Sequence[PlayedCard], card: str, conditions: Conditions, pairing: Pairing
) -> Iterator[int]:
    """The idle cards that beat this one, and that the purse covers on top of the pairing."""
    for index, argument in enumerate(arguments):
        beats = index not in pairing and why_it_beats(argument, card, conditions)
        if beats and cost(arguments, (*pairing, index), conditions.day_rate) <= conditions.purse:
            yield index


def _pairings(
    arguments: Sequence[PlayedCard], resistance: Sequence[str], conditions: Conditions, start: Pairing
) -> Iterator[Pairing]:
    if len(start) == len(resistance):
        yield start
        return
    for index in (*_fitting(arguments, resistance[len(start)], conditions, start), None):
        yield from _pairings(arguments, resistance, conditions, (*start, index))


def _is_full(
    arguments: Sequence[PlayedCard], resistance: Sequence[str], conditions: Conditions, pairing: Pairing
) -> bool:
    """Whether the ledger would have no pair to add (P9)."""
    return not any(
        list(_fitting(arguments, card, conditions, pairing)) for card in standing(resistance, pairing)
    )
