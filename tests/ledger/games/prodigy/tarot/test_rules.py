from collections import Counter
from itertools import combinations

import pytest

from ledger.cards.tarot import TAROT
from ledger.games.prodigy.tarot import rules
from ledger.tables.table import table_named


@pytest.fixture
def house(campaign):
    with campaign.view() as view:
        return table_named(view, "tarot-attributes"), table_named(view, "tarot-months")


def test_t1_what_each_card_counts():
    counts = {"The Fool": 0, "Strength": 8, "Wheel of Fortune": 10, "Justice": 11, "The World": 21}
    counts |= {
        f"{rank} of Cups": count
        for rank, count in {"Ace": 1, 10: 10, "Page": 1, "Knight": 2, "Queen": 4, "King": 8}.items()
    }
    assert {card: rules.count_of(card) for card in counts} == counts


def test_t2_the_edges_of_each_band_and_their_shares_of_all_rows(house):
    edges = (2, 6, 7, 12, 13, 18, 19, 27, 28, 37, 38, 60)
    assert [rules.attribute_for(house[0], total) for total in edges] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]
    sums, shares = Counter(map(sum, combinations(map(rules.count_of, TAROT), 3))), Counter()
    for total, rows in sums.items():
        shares[rules.attribute_for(house[0], total)] += 100 * rows / sums.total()
    assert [round(shares[attribute]) for attribute in range(1, 7)] == [3, 17, 29, 33, 15, 3]


def test_t3_the_months_go_round_the_deck(house):
    months = {card: rules.read_month(house[1].find(card).text) for card in TAROT}
    assert Counter(number for number, _ in months.values()) == dict.fromkeys(range(1, 14), 6)
    assert [
        months[card] for card in ("The Fool", "The Hanged Man", "Death", "Ace of Wands", "King of Pentacles")
    ] == [
        (1, None),
        (13, "Equivocation"),
        (1, None),
        (10, None),
        (13, "Equivocation"),
    ]


@pytest.mark.parametrize(
    ("columns", "pairs"),
    [("MMMMM MMMMM MMMMM", 22), ("WCWCW CWCWC WCWCW", 0), ("WCWCS SWCWC CSPSP", 0), ("WWCSP CSPMP SPMCM", 2)],
    ids=[
        "all majors",
        "diagonals",
        "the foot of one column and the head of the next",
        "one stacked, one beside",
    ],
)
def test_t4_only_neighbours_along_an_axis_are_pairs(columns, pairs):
    cards = {
        "M": "Wheel of Fortune",
        "W": "2 of Wands",
        "C": "2 of Cups",
        "S": "2 of Swords",
        "P": "2 of Pentacles",
    }
    assert rules.pairs_in([cards[suit] for suit in columns.replace(" ", "")]) == pairs
