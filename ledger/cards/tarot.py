"""Tarot cards, named "The Moon" and "7 of Swords". G1: majors carry their Rider-Waite numbers."""

import re
from functools import cache

from ledger.cards.playing import NUMBER_WORDS
from ledger.folding import fold

MAJORS = (
    "The Fool", "The Magician", "The High Priestess", "The Empress", "The Emperor", "The Hierophant",
    "The Lovers", "The Chariot", "Strength", "The Hermit", "Wheel of Fortune", "Justice", "The Hanged Man",
    "Death", "Temperance", "The Devil", "The Tower", "The Star", "The Moon", "The Sun", "Judgement", "The World",
)  # fmt: skip
TAROT_SUITS = ("Wands", "Cups", "Swords", "Pentacles")
COURTS = ("Page", "Knight", "Queen", "King")
TAROT_RANKS = ("Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", *COURTS)
TAROT = (*MAJORS, *(f"{rank} of {suit}" for suit in TAROT_SUITS for rank in TAROT_RANKS))

SUIT_ALIASES = {
    "Wands": ("wands", "staves", "staffs", "rods", "batons"),
    "Cups": ("cups", "chalices"),
    "Swords": ("swords",),
    "Pentacles": ("pentacles", "coins", "disks", "discs"),
}
_MAJOR_ALIASES = {
    "judgment": "Judgement",
    "priestess": "The High Priestess",
    "wheel": "Wheel of Fortune",
    "fortitude": "Strength",
}
# From older decks, the Marseille's French and the Thoth deck. Some are everyday words, so `read_tarot` omits them.
_OTHER_NAMES = {
    "The Fool": ("mat", "fou", "jester"),
    "The Magician": ("magus", "juggler", "mountebank", "bateleur"),
    "The High Priestess": ("papess", "popess", "papesse"),
    "The Empress": ("impératrice", "imperatrice"),
    "The Emperor": ("empereur",),
    "The Hierophant": ("pope", "high priest", "pape"),
    "The Lovers": ("lover", "amoureux"),
    "Strength": ("force", "lust"),
    "The Hermit": ("hermite", "ermite"),
    "Wheel of Fortune": ("fortune", "roue de fortune"),
    "Justice": ("adjustment",),
    "The Hanged Man": ("hanged one", "hanging man", "pendu"),
    "Death": ("mort", "arcane sans nom"),
    "Temperance": ("art", "tempérance"),
    "The Devil": ("diable",),
    "The Tower": ("house of god", "blasted tower", "maison dieu"),
    "The Star": ("stars", "étoile", "etoile"),
    "The Moon": ("lune",),
    "The Sun": ("soleil",),
    "Judgement": ("aeon", "æon", "last judgement", "last judgment", "jugement"),
    "The World": ("universe", "monde"),
}
_BY_OTHER_NAME = {name: major for major, names in _OTHER_NAMES.items() for name in names}
_ARTICLE = re.compile("^(the |le |la |l')")
_NUMBERED = re.compile(r"([0-9]{1,2}|[ivx]+)([-–—.:) ]+)(?!(?:the )?(?:0|[ivx]+)$)(\w.*)")
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


def rank_and_suit(card: str) -> tuple[str, str] | None:
    """None for a major."""
    rank, _, suit = card.partition(" of ")
    return (rank, suit) if suit in TAROT_SUITS else None


def _roman(number: int) -> str:
    return "x" * (number // 10) + _UNITS[number % 10] or "0"


@cache
def _spellings() -> dict[str, str]:
    spellings = dict(_MAJOR_ALIASES)
    for number, major in enumerate(MAJORS):
        spellings[major.lower().removeprefix("the ")] = spellings[_roman(number)] = major
    for number, (rank, word) in enumerate(zip(TAROT_RANKS, ("1", *NUMBER_WORDS, *COURTS), strict=True), 1):
        ranks = {rank.lower(), word.lower(), *([_roman(number)] if number <= 10 else [])}
        for suit, aliases in SUIT_ALIASES.items():
            for form in (f"{r}{of}{alias}" for r in ranks for of in (" of ", " ") for alias in aliases):
                spellings[form] = spellings[form[:-1]] = f"{rank} of {suit}"
    return spellings


def read_tarot(text: str) -> str | None:
    """The card that has this usual name or Roman numeral."""
    return _spellings().get(" ".join(text.lower().split()).removeprefix("the "))


def read_any_tarot(text: str) -> str | None:
    """For a text that is meant as a card: also "The Papess", and "The Pope/Hierophant" or "The Magus (Magician)"."""
    names = [_ARTICLE.sub("", name.strip()) for name in re.split(r"[/(]| or ", fold(text).removesuffix(")"))]
    cards = {read_tarot(name) or _BY_OTHER_NAME.get(name) for name in names}
    return cards.pop() if len(cards) == 1 else None


def read_printed_tarot(text: str) -> str | None:
    """Also after its number, as in "XVI. The Tower". With any other numeral and only a space, it is two cards."""
    if numbered := _NUMBERED.fullmatch(fold(text)):
        number, mark, card = numbered[1], numbered[2].strip(), read_any_tarot(numbered[3])
        if card in MAJORS and (mark or read_tarot(number) in (card, None)):
            return card
    return read_any_tarot(text)
