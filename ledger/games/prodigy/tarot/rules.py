"""What a spread of fifteen cards says. Pure functions."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ledger.cards.tarot import MAJORS, rank_and_suit
from ledger.errors import BadInput
from ledger.tables.rows import span
from ledger.tables.table import Table

ROWS, COLUMNS = 5, 3
SMALLEST_CIRCLE = 3
HIGHEST_SUM = 21 + 20 + 19
COUNTS = {"Ace": 1, "Page": 1, "Knight": 2, "Queen": 4, "King": 8}

# T1: what cards 1 to 15 stand for.
MEANINGS = (
    "their circle",
    "the circle's leader",
    "their past",
    "the mentor, to them",
    "what made the bond",
    "their tie to the circle",
    "the circle's emotional core",
    "their present",
    "the mentor's trade",
    "the bond now",
    "the one closest to them",
    "one on the circle's fringe",
    "their goals",
    "the mentor's life now",
    "what the bonded one wants",
)


class Role(NamedTuple):
    title: str
    positions: tuple[int, ...]


# T4: the people whom a reading describes.
ROLES = {
    "leader": Role("the leader of their circle", (2,)),
    "core": Role("the emotional core of their circle", (7,)),
    "fringe": Role("the one on the fringe of their circle", (12,)),
    "closest": Role("the one closest to them", (11,)),
    "mentor": Role("their mentor", (4, 9, 14)),
    "bond": Role("the one with whom they have an old bond", (5, 10, 15)),
}


def may_be_one_person(role: str, other: str) -> bool:
    """The closest may be any of the circle's other three."""
    return "closest" in (role, other) and not {role, other} & {"mentor", "bond"}


def count_of(card: str) -> int:
    """T1: what a card adds to its row."""
    minor = rank_and_suit(card)
    return MAJORS.index(card) if minor is None else COUNTS.get(minor[0]) or int(minor[0])


def rows_of(cards: Sequence[str]) -> list[Sequence[str]]:
    """T1: row r holds cards r, r+5 and r+10."""
    return [cards[row::ROWS] for row in range(ROWS)]


def pairs_in(cards: Sequence[str]) -> int:
    """T4: the neighbours, side by side or stacked, that share a suit. The majors are a suit."""
    suits = [minor[1] if (minor := rank_and_suit(card)) else "majors" for card in cards]
    side_by_side = sum(suits[at] == suits[at + ROWS] for at in range(len(suits) - ROWS))
    stacked = sum(suits[at] == suits[at + 1] for at in range(len(suits)) if (at + 1) % ROWS)
    return side_by_side + stacked


def attribute_for(table: Table, total: int) -> int:
    """T2: the attribute that a row's sum gives."""
    found = table.find(total)
    if not (found and re.fullmatch(r"[+-]?[0-9]{1,9}", found.text.strip())):
        gives = f'"{found.text}"' if found else "nothing"
        raise BadInput(
            f"The table {table.name} gives {gives} for a sum of {total}, where one whole number is needed.",
            'Write each row as a range of sums and its attribute, such as "7-12" and 2, with no overlap.',
        )
    return int(found.text)


def check_attribute_table(table: Table) -> None:
    for row in table.own:
        if span(row["key"]) is None:
            raise BadInput(
                f'"{row["key"]}" in the table {table.name} is not a sum or a range of sums.',
                'Write it like "7-12".',
            )
    for total in range(HIGHEST_SUM + 1):
        attribute_for(table, total)


def read_month(text: str) -> tuple[int | None, str | None]:
    """A month's number, its name, or both: "13 Equivocation"."""
    match = re.fullmatch(r"([0-9]{1,4})(?:[\s,.:]+(.*))?", text.strip(), re.DOTALL)
    return (int(match[1]), match[2] or None) if match else (None, text.strip() or None)
