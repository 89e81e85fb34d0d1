"""Playing cards, named "KH", "10S" and "JK". G1 gives their values."""

import re

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
JOKER = "JK"
JACK, QUEEN, KING, ACE = 11, 12, 13, 14
RED = ("D", "H")

STANDARD = tuple(rank + suit for suit in SUITS for rank in RANKS)
WITH_JOKERS = (*STANDARD, JOKER, JOKER)

NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RANK_WORDS = {
    **{rank.lower(): rank for rank in RANKS},
    **dict(zip((*NUMBER_WORDS, "jack", "queen", "king", "ace"), RANKS, strict=True)),
    "t": "10",
    "knave": "J",
}
_SUIT_WORDS = {
    word: suit
    for suit, outline in zip(SUITS, "♧♢♡♤", strict=True)
    for word in (suit.lower(), SUITS[suit], SUITS[suit][:-1], SYMBOLS[suit], outline)
}
_CARD = re.compile(f"({'|'.join(_RANK_WORDS)}) ?(?:of )?({'|'.join(_SUIT_WORDS)})")
_SIDE = "(red|black|big|little|small|high|low|colou?r(ed)?|[12ab])"
_ONE_OF_THE_JOKERS = re.compile(rf"(the )?({_SIDE} joker|joker[- (#]*{_SIDE}\)?)")


def suit_of(card: str) -> str | None:
    return None if card == JOKER else card[-1]


def value_of(card: str) -> int:
    return 0 if card == JOKER else RANKS.index(card[:-1]) + 2


def read_playing(text: str) -> str | None:
    """The card for a text such as "kh", "K♥" or "the king of hearts"."""
    # Phones put a variation selector after a suit symbol.
    words = " ".join(text.lower().replace("\ufe0f", "").replace("\ufe0e", "").split()).removeprefix("the ")
    if words in ("jk", "joker", "🃏"):
        return JOKER
    match = _CARD.fullmatch(words)
    return _RANK_WORDS[match[1]] + _SUIT_WORDS[match[2]] if match else None


def read_printed_playing(text: str) -> str | None:
    """Also a joker that is told from the other, as in "Red Joker" or "Joker 2"."""
    return JOKER if _ONE_OF_THE_JOKERS.fullmatch(" ".join(text.lower().split())) else read_playing(text)
