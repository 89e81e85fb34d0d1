import pytest

from ledger.cards.tarot import TAROT
from ledger.games.demon_city import rules


@pytest.mark.parametrize(
    ("card", "worth"),
    [
        ("The Fool", 0),
        ("The Magician", 1),
        ("Ace of Cups", 1),
        ("6 of Wands", 6),
        ("The Lovers", 6),
        ("Strength", 8),
        ("Wheel of Fortune", 10),
        ("Page of Cups", 10),
        ("King of Swords", 10),
        ("Justice", 10),
        ("The World", 10),
    ],
)
def test_h1_a_card_is_worth_its_number_up_to_ten(card, worth):
    assert rules.value(card) == worth


def test_h3_the_eleven_majors_above_ten_are_carried_at_their_second_digit():
    high = [card for card in TAROT if rules.is_high(card)]
    assert (high[0], high[-1]) == ("Justice", "The World")
    assert [rules.carried_value(card) for card in high] == [1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1]


def test_h1_a_court_can_be_the_ten_but_a_high_major_cannot():
    assert 10 not in rules.missing_values(["Knight of Swords"])
    assert rules.missing_values(["The Moon", "Justice", "The Fool"]) == list(range(1, 11))


@pytest.mark.parametrize("theme", rules.THEMES)
def test_h1_every_theme_can_supply_every_value(theme):
    assert [rules.value(rules.filler(theme, wanted)) for wanted in range(1, 11)] == list(range(1, 11))
