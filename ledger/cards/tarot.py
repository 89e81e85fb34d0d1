"""Tarot cards, named "The Moon" and "7 of Swords". G1: majors carry their Rider-Waite numbers."""

from functools import cache

from ledger.cards.playing import NUMBER_WORDS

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
    return _spellings().get(" ".join(text.lower().split()).removeprefix("the "))
