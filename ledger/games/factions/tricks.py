"""F5 to F7: which moves are legal, and who takes a trick."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledger.cards.playing import ACE, JACK, KING, suit_of, value_of


class CardPlay(NamedTuple):
    """A card from the hand, and perhaps the Asset that rides on it."""

    card: str
    asset: str | None = None
    asset_card: str | None = None

    @property
    def value(self) -> int:
        return value_of(self.asset_card or self.card)


class TrickResult(NamedTuple):
    answer_wins: bool
    # One of: ace, later_ace, off_suit, higher, tie.
    reason: str


def is_ace(card: str) -> bool:
    return value_of(card) == ACE


def is_court(card: str) -> bool:
    return JACK <= value_of(card) <= KING


def playable(hand: Sequence[str], lead: CardPlay | None) -> list[str]:
    """F5: with no Asset, the second player follows suit if able, or plays an ace."""
    if lead is None or all(suit_of(card) != suit_of(lead.card) for card in hand):
        return list(hand)
    return [card for card in hand if suit_of(card) == suit_of(lead.card) or is_ace(card)]


def carriers(hand: Sequence[str]) -> list[str]:
    """F6: an Asset rides on any card but an ace, in or out of suit."""
    return [card for card in hand if not is_ace(card)]


def legal_moves(hand: Sequence[str], assets: Mapping[str, str], lead: CardPlay | None) -> list[CardPlay]:
    """`assets` gives the card of each Asset that this side may still use."""
    ridden = [CardPlay(card, *asset) for asset in assets.items() for card in carriers(hand)]
    return [*map(CardPlay, playable(hand, lead)), *ridden]


def judge(lead: CardPlay, answer: CardPlay) -> TrickResult:
    """F5: the last ace wins. Failing that, an answer must be higher, and in suit or with an Asset."""
    if is_ace(answer.card):
        return TrickResult(True, "later_ace" if is_ace(lead.card) else "ace")
    if is_ace(lead.card):
        return TrickResult(False, "ace")
    if shows_void(lead, answer):
        return TrickResult(False, "off_suit")
    if answer.value == lead.value:
        return TrickResult(False, "tie")
    return TrickResult(answer.value > lead.value, "higher")


def shows_void(lead: CardPlay, answer: CardPlay) -> bool:
    """F5: only a hand with none of the suit led may throw away another."""
    return suit_of(answer.card) != suit_of(lead.card) and not is_ace(answer.card) and not answer.asset


def assumes(lead: CardPlay, answer: CardPlay) -> bool:
    """F7: an ace takes any real Jack or Queen that was led, but only its own King."""
    if not is_ace(answer.card) or not is_court(lead.card) or lead.asset:
        return False
    return value_of(lead.card) != KING or suit_of(lead.card) == suit_of(answer.card)
