"""What a typed search asks for. The chronicle's `search.js` reads one in the same way."""

import re
from collections import defaultdict
from typing import NamedTuple

from ledger.cards.playing import NUMBER_WORDS, RANKS, SUITS, SYMBOLS
from ledger.errors import BadInput
from ledger.folding import fold
from projections.documents.controls import visible
from projections.model.labels import NAMED
from projections.model.read_model import ReadModel
from projections.model.words import ACE, words_in

MOST_TERMS = 50
SPOKEN_RANKS = dict(zip(RANKS, (*NUMBER_WORDS, "jack", "queen", "king", "ace"), strict=True))
# A card's name is one term, with or without quotation marks.
TERM = (
    r'"([^"]*)"|([a-z0-9]+ of (?:clubs|diamonds|hearts|spades|wands|cups|swords|pentacles)(?![^ "])|[^ "]+)'
)


class Term(NamedTuple):
    folded: str
    # Any one will do. Each ends in a space if its last word must be whole. Punctuation alone has none.
    phrases: list[str]

    def is_in(self, folded: str) -> bool:
        """Whether a text has it, by the same rule as the index."""
        if not self.phrases:
            return self.folded in folded
        words = f" {' '.join(words_in(folded))} "
        return any(f" {phrase}" in words for phrase in self.phrases)

    @property
    def for_index(self) -> str:
        return " OR ".join(
            f'"{phrase}"' if phrase.endswith(" ") else f'"{phrase}"*' for phrase in self.phrases
        )


def card_names() -> dict[str, list[str]]:
    """For each way to type a playing card, the phrases that tell of it."""
    names: dict[str, list[str]] = {}
    for rank, spoken in SPOKEN_RANKS.items():
        for suit, suit_name in SUITS.items():
            short, long = (rank + suit).lower(), [f"{each} of {suit_name}" for each in (rank.lower(), spoken)]
            phrases = [f"{each} " for each in (ACE + short if rank == "A" else short, *long)]
            names |= dict.fromkeys((short, rank.lower() + SYMBOLS[suit], *long), phrases)
    return names


def terms_of(typed: str) -> list[Term]:
    """Each must be found: a word by its start, words in quotation marks as a phrase, and a card by any of its names."""
    text = re.sub("[“”]", '"', visible(" ".join(typed.split()))).replace("\ufe0e", "").replace("\ufe0f", "")
    cards, terms = card_names(), []
    for phrase, word in re.findall(TERM, text, re.IGNORECASE):
        written = phrase.strip() or word
        folded = fold(written)
        # In small letters, "as" and "ad" are words.
        if folded in cards and not re.fullmatch("[Aa][cdhs]", written):
            terms.append(Term(folded, cards[folded]))
        elif folded:
            words = words_in(folded)
            terms.append(Term(folded, [" ".join(words)] if words else []))
    if not 1 <= len(terms) <= MOST_TERMS:
        raise BadInput(f"Give from 1 to {MOST_TERMS} words to search for.")
    return terms


class Renamed(NamedTuple):
    """Whatever has had several names. Each of them finds all of its entries."""

    names: list[str]
    entries: list[int]


def renamed(model: ReadModel, last: int) -> list[Renamed]:
    """As of the entry `last`."""
    sql = """SELECT DISTINCT subject, value FROM labels WHERE entry <= ?1 AND value IS NOT NULL AND subject IN (
        SELECT subject FROM labels WHERE entry <= ?1 AND subject GLOB ?2
        GROUP BY subject HAVING count(DISTINCT value) > 1
    ) ORDER BY subject, version"""
    names = defaultdict(list)
    for subject, name in model.query(sql, last, f"{NAMED}*"):
        names[subject.removeprefix(NAMED)].append(name)
    sql = "SELECT entry FROM mentions WHERE ref = ? AND entry <= ?"
    return [Renamed(each, [row[0] for row in model.query(sql, ref, last)]) for ref, each in names.items()]
