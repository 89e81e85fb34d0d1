"""How the ledger plays a side. Stored turns replay through this, so a change here is a rule change."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledger.cards.playing import STANDARD, suit_of, value_of
from ledger.games.factions.tricks import CardPlay, assumes, is_ace, is_court, judge, legal_moves, shows_void


class Sight(NamedTuple):
    """All that one side knows. Of the other hand, that is its size and what it has played."""

    hand: Sequence[str]
    assets: Mapping[str, str]
    lead: CardPlay | None
    played: Sequence[str]
    other_holds: int
    # The tricks that this side has led: its lead, and the answer.
    answers: Sequence[tuple[CardPlay, CardPlay]] = ()


def choose_move(sight: Sight) -> CardPlay:
    # Sorted, so that ties never depend on the order of the deal.
    hand = sorted(sight.hand, key=lambda card: (value_of(card), card))
    moves = legal_moves(hand, sight.assets, sight.lead)
    return _lead(sight, moves) if sight.lead is None else _answer(sight.lead, moves)


def _cost(move: CardPlay) -> tuple[bool, bool, int, int]:
    """A plain card is spent before an Asset, and an Asset before an ace."""
    return is_ace(move.card), move.asset is not None, move.value, value_of(move.card)


def _answer(lead: CardPlay, moves: list[CardPlay]) -> CardPlay:
    """Assume if possible, else win as cheaply as possible, else lose as cheaply as possible."""
    assuming = [move for move in moves if assumes(lead, move)]
    winning = [move for move in moves if judge(lead, move).answer_wins]
    return min(assuming or winning or moves, key=_cost)


def _lead(sight: Sight, moves: list[CardPlay]) -> CardPlay:
    """Lead what the fewest unseen cards can beat. Aces and Assets wait to win back the lead, while there is time."""
    voids = {suit_of(lead.card) for lead, answer in sight.answers if shows_void(lead, answer)}
    seen = {*sight.hand, *sight.played}
    unseen = [card for card in STANDARD if card not in seen and suit_of(card) not in voids]
    reserves = sum(map(is_ace, sight.hand)) + len(sight.assets)
    can_wait = reserves < min(len(sight.hand), sight.other_holds)

    def risk(move: CardPlay) -> tuple[object, ...]:
        in_reserve = is_ace(move.card) or move.asset is not None
        beaten_by = sum(
            suit_of(card) == suit_of(move.card) and value_of(card) > move.value for card in unseen
        )
        may_be_assumed = is_court(move.card) and not move.asset
        return can_wait and in_reserve, beaten_by, may_be_assumed, _cost(move)

    return min(moves, key=risk)
