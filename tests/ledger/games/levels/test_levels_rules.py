from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.games.levels.catalogue import effects, facet_named, facets
from ledger.games.levels.result import Result
from ledger.games.levels.rules import Terms, collapse, judge, pips
from ledger.games.levels.search import Wanted, find_effect

ENIGMA = facet_named("Enigma")
# The source's example of hiding, an Enigma test: each Facet's roll, and the failures that its misfit brings.
HIDING = {
    "Enigma": (12, 0), "Heresy": (22, 1), "Jeer": (34, 0), "Liberty": (26, 1), "Nature": (12, 0), "Phoenix": (14, 1),
    "Awe": (18, 1), "Craft": (18, 1), "Orthodox": (18, 0), "Quiet": (8, 0), "Virtue": (20, 0), "Zeal": (18, 1),
    "Burden": (23, 1), "Dominion": (14, 2), "Fury": (14, 2), "Gossamer": (16, 2), "Inertia": (14, 1), "Key": (19, 3),
    "Miasma": (14, 1), "Rook": (18, 1), "Sin": (34, 2), "Trial": (22, 2), "Wyrd": (18, 1), "Yonder": (21, 1),
}  # fmt: skip
PAIRS = """Awe-Jeer Gossamer-Burden Craft-Nature Dominion-Yonder Key-Enigma Fury-Quiet
    Heresy-Orthodox Zeal-Inertia Liberty-Wyrd Phoenix-Miasma Trial-Rook Sin-Virtue"""


def levels(roll, difficulty, **terms):
    judged = judge(roll, Terms(difficulty, **terms))
    return judged.result, judged.successes, judged.failures


def test_l1_a_score_on_the_difficulty_passes_with_a_failure():
    assert [levels(roll, 15) for roll in (14, 15, 16)] == [("fail", 0, 0), ("pass", 0, 1), ("pass", 0, 0)]


def test_l1_a_stalemate_is_neither_so_doubles_give_nothing():
    assert levels(22, 22, borderline="stalemate") == ("stalemate", 0, 0)
    assert levels(22, 22) == ("pass", 1, 1)


@pytest.mark.parametrize(
    ("roll", "difficulty", "expected"),
    [
        (14, 2, ("pass", 5, 0)),
        (10, 60, ("fail", 0, 4)),
        (10, 61, ("fail", 0, 5)),
        (29, 10, ("pass", 0, 0)),
        (30, 10, ("pass", 1, 0)),
        (5, 10, ("fail", 0, 0)),
        (4, 10, ("fail", 0, 1)),
        (-7, 5, ("fail", 0, 3)),
        (0, 1, ("fail", 0, 0)),
    ],
)
def test_l2_multiples_give_successes_and_fractions_failures(roll, difficulty, expected):
    assert levels(roll, difficulty) == expected


@given(st.integers(-5, 300), st.integers(1, 300))
def test_l2_failures_are_the_fractions_of_the_difficulty_that_were_not_reached(score, difficulty):
    steps = judge(score, Terms(difficulty)).steps
    found = sum(each.values["failures"] for each in steps if each.rule == "L2")
    assert found == sum(max(score, 1) * k < difficulty for k in range(2, 301))


@pytest.mark.parametrize("roll", [11, 22, 33, 100, 133])
def test_l3_doubles_deepen_a_pass_or_a_fail(roll):
    assert levels(roll, roll - 1) == ("pass", 1, 0)
    assert levels(roll, roll + 1) == ("fail", 0, 1)


@pytest.mark.parametrize("roll", [0, -11, 10, 110, 121])
def test_l3_only_the_last_two_digits_of_11_or_more_count(roll):
    assert "L3" not in [each.rule for each in judge(roll, Terms(50)).steps]


def test_l3_doubles_are_read_from_the_roll_and_not_the_score():
    assert levels(17, 20, facet=ENIGMA, trump=ENIGMA) == ("pass", 1, 0)
    assert levels(11, 15, facet=ENIGMA, trump=ENIGMA) == ("pass", 2, 0)


@pytest.mark.parametrize(("roll", "number"), [(24, 6), (7, 7), (13, 4), (49, 13), (59, 5), (999, 9)])
def test_l4_digits_are_added_and_again_while_above_13(roll, number):
    assert collapse(roll) == number


def test_l4_geometry_and_nemesis_count_pass_or_fail():
    assert levels(24, 30, geometry=6, nemesis=5) == ("fail", 1, 0)
    assert levels(24, 20, geometry=5, nemesis=6) == ("pass", 0, 1)


@pytest.mark.parametrize("name", facets())
def test_l5_the_hiding_example(name):
    roll, failures = HIDING[name]
    judged = judge(roll, Terms(15, facet_named(name), ENIGMA))
    of_fit = [each.values for each in judged.steps if each.rule == "L5"]
    assert sum(each["failures"] for each in of_fit) == failures
    assert sum(each["successes"] for each in of_fit) == (name == "Enigma")
    assert judged.score == (17 if name == "Enigma" else roll)


@pytest.mark.parametrize("pair", PAIRS.split())
def test_l5_an_anti_facet_gives_three_in_all_and_is_never_waived(pair):
    yang, yin = map(facet_named, pair.split("-"))
    assert (yang.tao, yin.tao) == ("yang", "yin")
    assert levels(16, 15, facet=yang, trump=yin) == ("pass", 0, 3)
    assert levels(16, 15, facet=yin, trump=yang, waive=True) == ("pass", 0, 3)


def test_l5_kindness_waives_the_yin_or_yang_but_not_the_colour():
    assert levels(16, 15, facet=facet_named("Heresy"), trump=ENIGMA, waive=True) == ("pass", 0, 0)
    assert levels(16, 15, facet=facet_named("Sin"), trump=ENIGMA, waive=True) == ("pass", 0, 1)


def test_l5_each_ordeal_card_of_the_trumps_suit_gains_two_pips():
    assert pips(["7H", "KH", "7D"], ENIGMA) == 9 + 15 + 7
    assert pips(["7H", "KH", "7D"], None) == 7 + 13 + 7


def test_l6_there_are_24_facets_48_facet_effects_and_118_generic_ones():
    assert Counter(facet.suit for facet in facets().values()) == dict.fromkeys("CDHS", 6)
    own = [(each.category, each.kind) for each in effects().values() if each.of_facet]
    assert sorted(own) == [(name, kind) for name in sorted(HIDING) for kind in ("failure", "success")]
    generic = [each for each in effects().values() if not each.of_facet]
    assert len(generic) == 118
    assert Counter((each.kind, each.cost) for each in generic) == {
        ("success", 1): 22,
        ("success", 2): 18,
        ("success", 5): 18,
        ("failure", 1): 21,
        ("failure", 2): 20,
        ("failure", 5): 19,
    }
    twice = [name for name, count in Counter(each.name for each in generic).items() if count == 2]
    assert sorted(twice) == ["Limit Divergence", "Stressful"]


def test_l6_every_effect_has_words_of_its_own_and_can_be_asked_for():
    texts = [text for effect in effects().values() for text in effect.texts]
    assert len(set(texts)) == len(texts)
    for effect in effects().values():
        assert len(effect.texts) in (1, 3)
        wanted = Wanted(effect.kind, effect.category, effect.cost)
        assert find_effect(effect.name.upper(), wanted, Result.blank("1")) == effect
