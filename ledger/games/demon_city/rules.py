"""What the cards are worth, and what a deck must hold."""

from collections.abc import Iterable

from ledger.cards.tarot import MAJORS, TAROT, TAROT_RANKS, TAROT_SUITS, rank_and_suit

TEN = 10
MAJOR_THEME = "Majors"
THEMES = (*TAROT_SUITS, MAJOR_THEME)


def number(card: str) -> int:
    """H1: the number printed on a card. A court counts as a ten."""
    if minor := rank_and_suit(card):
        return min(TAROT_RANKS.index(minor[0]) + 1, TEN)
    return MAJORS.index(card)


def is_high(card: str) -> bool:
    """H3: a major above ten."""
    return number(card) > TEN


def value(card: str) -> int:
    """H3: what a card is worth as it is drawn."""
    return min(number(card), TEN)


def carried_value(card: str) -> int:
    """H3: a high card's second digit."""
    return number(card) % TEN


def missing_values(deck: Iterable[str]) -> list[int]:
    """H1: a court can be the ten, but a major above ten cannot."""
    held = set(map(number, deck))
    return [wanted for wanted in range(1, TEN + 1) if wanted not in held]


def filler(theme: str, wanted: int) -> str:
    """H1: the theme's card for a missing value."""
    return MAJORS[wanted] if theme == MAJOR_THEME else f"{TAROT_RANKS[wanted - 1]} of {theme}"


def in_deck_order(cards: Iterable[str]) -> list[str]:
    """Once each, in an order that says nothing of which are the horror's."""
    return sorted(set(cards), key=TAROT.index)
