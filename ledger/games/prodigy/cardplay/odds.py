"""Which cards to play, judged from the face-up cards alone. Pure functions."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from ledger.cards.playing import ACE, JACK, JOKER, WITH_JOKERS, suit_of, value_of
from ledger.games.prodigy.cardplay.advice import Position, cheapest_win
from ledger.games.prodigy.cardplay.rules import Conditions, PlayedCard, why_it_beats

# With two or more cards face down there are too many deals to try, so a fixed sample stands for them.
SAMPLE = 400
# A search grows quickly with the size of the hand, so large hands get a smaller sample.
SAMPLE_FOR_MANY, MANY = 100, 4
SHORTLIST = 6


class Knowledge(NamedTuple):
    """All that the players know before they play. The trump in `conditions` is not used."""

    hand: Sequence[str]
    revealed: Sequence[str]
    face_down: int
    untrained: bool
    fighters: int
    conditions: Conditions
    # T5: the card that loses the attempt if it is turned up.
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


def odds(known: Knowledge) -> Odds:
    deals = possible_deals(known)
    needed = len(known.revealed) + known.face_down
    options = list(
        {
            tuple(known.hand[at] for at in each): each
            for each in combinations(range(len(known.hand)), needed)
        }.values()
    )
    # The order settles ties too, which matters when nothing can win.
    options.sort(key=lambda places: _promise(known, places, deals[:20]), reverse=True)
    choices = []
    for places in options[:SHORTLIST] if known.face_down else options:
        plans = (cheapest_win(_position(known, places, deal)) for deal in deals if known.fatal not in deal)
        costs = [plan.money for plan in plans if plan]
        choices.append(Choice([known.hand[at] for at in places], len(costs), sum(costs)))
    choices.sort(key=lambda choice: (-choice.wins, choice.money))
    return Odds(choices, len(deals), exact=known.face_down < 2)


def possible_deals(known: Knowledge) -> list[list[str]]:
    unseen = list((Counter(WITH_JOKERS) - Counter([*known.hand, *known.revealed])).elements())
    # A first card that was an ace or a Joker would have ended the attempt (P2), and P1 puts courts back.
    limit = JACK if known.untrained else ACE

    def is_possible(deal: list[str]) -> bool:
        return deal[0] != JOKER and value_of(deal[0]) < limit

    if known.face_down == 0:
        return [list(known.revealed)]
    # Seeded, so that asking twice gives one answer. It has nothing to do with the ledger's own chance.
    rng = Random(0)
    if known.face_down == 1:
        rng.shuffle(unseen)
        return [deal for card in unseen if is_possible(deal := [*known.revealed, card])]
    deals: list[list[str]] = []
    while len(deals) < (SAMPLE if len(known.revealed) + known.face_down < MANY else SAMPLE_FOR_MANY):
        if is_possible(deal := [*known.revealed, *rng.sample(unseen, known.face_down)]):
            deals.append(deal)
    return deals


def _position(known: Knowledge, places: Sequence[int], deal: Sequence[str]) -> Position:
    spares = [card for at, card in enumerate(known.hand) if at not in places]
    conditions = known.conditions._replace(trump=suit_of(deal[0]) or "")
    return Position(
        [PlayedCard.of(known.hand[at], at) for at in places], deal, spares, known.fighters, conditions
    )


def _promise(
    known: Knowledge, places: Sequence[int], deals: Sequence[Sequence[str]]
) -> tuple[bool, int, int]:
    """A quick guess: it can answer every face-up card, then it has an answer to the most, then it is high."""
    positions = [_position(known, places, deal) for deal in deals]
    answered = sum(
        value_of(card)
        for each in positions
        for card in each.resistance
        if any(why_it_beats(argument, card, each.conditions) for argument in each.arguments)
    )
    meets_the_known = cheapest_win(positions[0]._replace(resistance=known.revealed)) is not None
    return meets_the_known, answered, sum(value_of(known.hand[at]) for at in places)
