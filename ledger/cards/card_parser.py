"""Lists of cards as people type them."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from ledger.cards.playing import STANDARD, WITH_JOKERS, read_playing, read_printed_playing
from ledger.cards.tarot import TAROT, read_any_tarot, read_printed_tarot
from ledger.errors import BadInput, did_you_mean
from ledger.folding import fold

LONGEST_NAME_IN_WORDS = 12


class Reader(NamedTuple):
    """How to read the cards of one kind of deck."""

    what: str
    read: Callable[[str], str | None]
    names: Sequence[str]
    example: str
    # A name as a deck prints it, which may hold a number. So it is read only where it stands alone.
    read_alone: Callable[[str], str | None] | None = None

    def take(self, phrase: str) -> tuple[str, str]:
        """The longest card that a phrase starts with, and the rest of the phrase."""
        if card := (self.read_alone or self.read)(phrase):
            return card, ""
        words = phrase.split()
        for length in range(min(len(words), LONGEST_NAME_IN_WORDS), 0, -1):
            if card := self.read(" ".join(words[:length])):
                return card, " ".join(words[length:])
        unread = words[0] if words and self is PLAYING and "of" not in words else phrase
        close = None if self is PLAYING else did_you_mean(unread, self.names)
        raise BadInput(f'"{unread}" is not {self.what}.', close or f"Write cards like {self.example}.")

    def take_from(self, typed: deque[str]) -> str:
        """Remove the first card from some phrases. A name that held commas may run over several of them."""
        try:
            card, rest = self.take(typed[0])
        except BadInput:
            for length in range(2, min(len(typed), LONGEST_NAME_IN_WORDS) + 1):
                if joined := self.read(" ".join(islice(typed, length))):
                    for _ in range(length):
                        typed.popleft()
                    return joined
            raise
        typed.popleft()
        if rest:
            typed.appendleft(rest)
        return card

    def cards(self, *texts: str) -> list[str]:
        """Every card in some typed lists."""
        typed, found = deque(phrases(", ".join(texts))), []
        while typed:
            found.append(self.take_from(typed))
        return found

    def card(self, text: str) -> str:
        if card := self.read(text):
            return card
        found = self.cards(text)
        if len(found) != 1:
            raise BadInput(f'"{text}" is not one card.', f"Write cards like {self.example}.")
        return found[0]


PLAYING = Reader(
    "a playing card", read_playing, WITH_JOKERS, 'KH, 10S, JK or "king of hearts"', read_printed_playing
)
TAROT_CARDS = Reader("a tarot card", read_any_tarot, TAROT, '"The Moon, 7 of Swords"', read_printed_tarot)

# The order of each of these is part of the file format: a ledger draw picks by position in it.
DECKS = {"standard": STANDARD, "jokers": WITH_JOKERS, "tarot": TAROT}
# The kind of a deck whose cards have names of their own.
CUSTOM = "custom"


def phrases(text: str) -> list[str]:
    """The parts of a typed list. Each holds one card or several."""
    return [phrase.strip() for phrase in re.split(r"[,|;\n]", text) if phrase.strip()]


def reader_for(kind: str, cards: Sequence[str]) -> Reader:
    """How to read the cards of a deck: those of its kind, and any of its `cards` that have names of their own."""
    usual = None if kind not in DECKS else TAROT_CARDS if kind == "tarot" else PLAYING
    own = set(cards).difference(usual.names if usual else ())
    if usual and not own:
        return usual
    names = {fold(card): card for card in own}

    def read(text: str) -> str | None:
        return names.get(fold(text)) or (usual.read(text) if usual else None)

    def read_alone(text: str) -> str | None:
        return read(text) or (usual.read_alone(text) if usual and usual.read_alone else None)

    return Reader("a card of that deck", read, cards, f'"{next(iter(cards), "Storm")}"', read_alone)
