from collections import Counter

import pytest

from ledger.errors import BadInput
from ledger.games.exploration import rules
from ledger.games.exploration.portions import category_named, read_portions, totalled


@pytest.mark.parametrize(
    ("stars", "suits", "size"),
    [(1, "H", 43), (2, "HD", 46), (3, "HDC", 49), (4, "HDCS", 52), (5, "HDCSCS", 58)],
)
def test_e1_the_deck_has_every_number_card_and_the_faces_that_its_stars_allow(stars, suits, size):
    numbers = [f"{rank}{suit}" for suit in "HDCS" for rank in ("A", *range(2, 11))]
    deck = rules.deck_with(rules.faces_for(stars))
    assert Counter(deck) == Counter(numbers + [rank + suit for suit in suits for rank in "JQK"])
    assert len(deck) == size


@pytest.mark.parametrize(
    ("natural", "total", "degree"),
    [
        (1, 30, "critical failure"),
        (2, -4, "no, and"),
        (2, 1, "no, and"),
        (5, 5, "no, and"),
        (5, 6, "no, but"),
        (10, 10, "no, but"),
        (10, 11, "yes, but"),
        (15, 15, "yes, but"),
        (15, 16, "yes, and"),
        (19, 20, "yes, and"),
        (19, 31, "yes, and"),
        (20, 2, "critical success"),
    ],
)
def test_e2_a_natural_decides_alone_and_otherwise_the_total_does(natural, total, degree):
    assert rules.degree_of(natural, total).name == degree


@pytest.mark.parametrize(
    ("suit", "kind"), [("H", "ingredients"), ("D", "ingredients"), ("S", "social"), ("C", "event")]
)
def test_e1_an_ace_is_a_number_card(suit, kind):
    assert (rules.kind_of_card(f"A{suit}"), rules.tier_of(f"A{suit}"), rules.number_of(f"A{suit}")) == (
        kind,
        None,
        1,
    )


@pytest.mark.parametrize(("rank", "kind"), [("K", "boss"), ("Q", "side quest"), ("J", "merchant")])
def test_e4_the_rank_gives_the_encounter_and_the_suit_its_tier(rank, kind):
    found = [(rules.kind_of_card(rank + suit), rules.tier_of(rank + suit)) for suit in "HDCS"]
    assert found == [(kind, 1), (kind, 2), (kind, 3), (kind, 4)]


@pytest.mark.parametrize(
    "typed",
    [
        "protein=3 wild herbs=1200",
        "protein 3, wild herbs 1,200",
        "3 Protein 1200 wild  herbs",
        "protein: 3; 1200 wild herbs",
        "protein=1,proteins=2,wild herbs = 1200",
    ],
)
def test_portions_are_read_as_people_write_them(typed):
    assert totalled(read_portions(typed)) == {"protein": 3, "wild herbs": 1200}


@pytest.mark.parametrize(
    "typed", ["protein", "3", "protein=", "3 protein 2", "protein=3 spice", "protein=1.5", "a=0", "a=-2"]
)
def test_portions_without_a_category_or_a_whole_count_are_not_understood(typed):
    with pytest.raises(BadInput):
        totalled(read_portions(typed))


@pytest.mark.parametrize(("typed", "name"), [("Berries", "berry"), ("potato", "potatoes"), ("pea", "pea")])
def test_a_singular_and_its_plural_are_one_category(typed, name):
    assert category_named(typed, ["berry", "potatoes", "peach"]) == name
