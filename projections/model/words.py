"""Cutting text into the words that a search compares. The chronicle's `search.js` does the same."""

import re
import unicodedata
from functools import cache

from ledger.folding import fold
from projections.documents.spans import Card
from projections.documents.text import Words, plain, spans_of

# Marks that a reader may leave out: accents, Hebrew and Arabic points, and variation selectors.
# The vowels of Indian scripts and of Thai are not among them.
OPTIONAL = "\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u065f\u0670\u200c\u200d\ufe00-\ufe0f"
# In these scripts each letter is a word to the index: Thai, Lao, Tibetan, Burmese, Khmer, Japanese, Chinese and Korean.
UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3005-\u9fff\uac00-\ud7af\U00020000-\U0003ffff"
# Starts the word that an ace is listed under, to tell AS from "as". It is a noncharacter, which no word has.
ACE = "\ufdd0"

ACES = ("AC", "AD", "AH", "AS")


def searched(told: Words) -> str:
    """What is kept of an entry's steps."""
    aces = [ACE + span.text for span in spans_of(told) if type(span) is Card and span.text in ACES]
    words = plain(told).replace(ACE, " ")
    return fold(" ".join([words, *aces]) if aces else words)


@cache
def _spaced(letter: str) -> str:
    if letter != ACE and unicodedata.category(letter)[0] not in "LMN":
        return " "
    return f" {letter} " if re.match(f"[{UNSPACED}]", letter) else letter


def words_in(folded: str) -> list[str]:
    """The words of a text that has been folded."""
    if folded.isascii():
        return re.findall("[a-z0-9]+", folded)
    # The Russian short i is a letter of its own, though it is written with a breve.
    apart = unicodedata.normalize("NFD", folded).replace("и\u0306", "й").replace("ı", "i")
    bare = unicodedata.normalize("NFC", re.sub(f"[{OPTIONAL}]", "", apart))
    return "".join(map(_spaced, bare)).split()


def indexed(folded: str) -> str:
    """For the index, which cuts only at ASCII spaces and punctuation."""
    return folded if folded.isascii() else " ".join(words_in(folded))
