"""Which cards to play, judged from the face-up cards alone. Pure functions."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from ledger.cards.playing import ACE, JACK, JOKER, WITH_JOKERS, suit_of, value_of
from ledger.games.prodigy.cardplay.advice import Position, cheapest_win
from ledger.games.prodigy.cardplay.rules import Argument, Terms, why_it_beats

# With two or more cards face down there are too many deals to try, so a fixed sample stands for them.
SAMPLE = 400
# A search grows quickly with the size of the hand, so large hands get a smaller sample.
SAMPLE_FOR_MANY, MANY = 100, 4
SHORTLIST = 6


class Sight(NamedTuple):
    """All that the players know before they play. The trump in `terms` is not used."""

    hand: Sequence[str]
    revealed: Sequence[str]
    face_down: int
    untrained: bool
    fighters: int
    terms: Terms
    # T5: the card that loses the bout if it is turned up.
    fatal: str | None = None


class Choice(NamedTuple):
    cards: list[str]
    wins: int
    # The least money that those wins cost, in all.
    money: int


class Odds(NamedTuple):
    """`choices` are the best first. Each wins so many of `deals`."""

    choices: list[Choice]
    deals: int
    exact: bool


def odds(sight: Sight) -> Odds:
    deals = possible_deals(sight)
    needed = len(sight.revealed) + sight.face_down
    options = list(
        {
            tuple(sight.hand[at] for at in each): each
            for each in combinations(range(len(sight.hand)), needed)
        }.values()
    )
    # The order settles ties too, which matters when nothing can win.
    options.sort(key=lambda places: _promise(sight, places, deals[:20]), reverse=True)
    choices = []
    for places in options[:SHORTLIST] if sight.face_down else options:
        plans = (cheapest_win(_position(sight, places, deal)) for deal in deals if sight.fatal not in deal)
        costs = [plan.money for plan in plans if plan]
        choices.append(Choice([sight.hand[at] for at in places], len(costs), sum(costs)))
    choices.sort(key=lambda choice: (-choice.wins, choice.money))
    return Odds(choices, len(deals), exact=sight.face_down < 2)


def possible_deals(sight: Sight) -> list[list[str]]:
    unseen = list((Counter(WITH_JOKERS) - Counter([*sight.hand, *sight.revealed])).elements())
    # A first card that was an ace or a Joker would have ended the bout (P2), and P1 puts courts back.
    limit = JACK if sight.untrained else ACE

    def is_possible(deal: list[str]) -> bool:
        return deal[0] != JOKER and value_of(deal[0]) < limit

    if sight.face_down == 0:
        return [list(sight.revealed)]
    # Seeded, so that asking twice gives one answer. It has nothing to do with the ledger's own chance.
    rng = Random(0)
    if sight.face_down == 1:
        rng.shuffle(unseen)
        return [deal for card in unseen if is_possible(deal := [*sight.revealed, card])]
    deals: list[list[str]] = []
    while len(deals) < (SAMPLE if len(sight.revealed) + sight.face_down < MANY else SAMPLE_FOR_MANY):
        if is_possible(deal := [*sight.revealed, *rng.sample(unseen, sight.face_down)]):
            deals.append(deal)
    return deals


def _position(sight: Sight, places: Sequence[int], deal: Sequence[str]) -> Position:
    spares = [card for at, card in enumerate(sight.hand) if at not in places]
    terms = sight.terms._replace(trump=suit_of(deal[0]) or "")
    return Position([Argument.of(sight.hand[at], at) for at in places], deal, spares, sight.fighters, terms)


def _promise(sight: Sight, places: Sequence[int], deals: Sequence[Sequence[str]]) -> tuple[bool, int, int]:
    """A quick guess: it can answer every face-up card, then it has an answer to the most, then it is high."""
    positions = [_position(sight, places, deal) for deal in deals]
    answered = sum(
        value_of(card)
        for each in positions
        for card in each.resistance
        if any(why_it_beats(argument, card, each.terms) for argument in each.arguments)
    )
    meets_the_known = cheapest_win(positions[0]._replace(resistance=sight.revealed)) is not None
    return meets_the_known, answered, sum(value_of(sight.hand[at]) for at in places)
