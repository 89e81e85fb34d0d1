"""F1 to F4: dues, the dice game, the ante and Trumps."""

from collections.abc import Iterable

from ledger.cards.tarot import MAJORS

FACTION, GM = "faction", "gm"
BOTH = "both"

BASE_HAND = 7
LEANINGS = {"lawful": 1, "neutral": 0, "chaotic": -1}
# In the order of the GM's d3.
DICE = {"lawful": "3d4", "neutral": "2d6", "chaotic": "1d6+1d6!"}
# Table 1: the highest total of each row, and the cards that it adds.
TABLE_1 = ((3, -2), (6, -1), (8, 0), (10, 1), (12, 2))
ABOVE_TABLE_1 = 3


def other(side: str) -> str:
    return GM if side == FACTION else FACTION


def tenths(amount: int, count: int = 1) -> int:
    """G2: a percentage rounds down. Nothing is taken from a purse in the red."""
    return max(amount, 0) * count // 10


def leaning(alignments: Iterable[str]) -> int:
    """F2: the lawful less the chaotic."""
    return sum(LEANINGS[alignment] for alignment in alignments)


def dominant(net: int) -> str:
    """F2: it takes a majority of two to move a garrison off neutral."""
    return "lawful" if net >= 2 else "chaotic" if net <= -2 else "neutral"


def hand_size(total: int) -> int:
    """F2: the cards that this roll earns."""
    return BASE_HAND + next((cards for highest, cards in TABLE_1 if total <= highest), ABOVE_TABLE_1)


def ante_tenths(cards: int) -> int:
    """F3: a tenth of the coffers, and another for each card above seven."""
    return 1 + max(cards - BASE_HAND, 0)


def trumps_reversed(faction_jokers: int, gm_jokers: int) -> list[bool]:
    """F4: for each Trump that the Jokers bring, whether it is Reversed."""
    if 2 in (faction_jokers, gm_jokers):
        return [False, True]
    if gm_jokers:
        return [True]
    return [False] * faction_jokers


def trump_for(face: int) -> str:
    """F4: a d22 shows a major's own number, and 22 for the Fool."""
    return MAJORS[face % len(MAJORS)]
