import pytest

from ledger.cards.card_parser import DECKS, PLAYING, TAROT_CARDS
from ledger.cards.playing import STANDARD, value_of
from ledger.cards.tarot import MAJORS, TAROT
from ledger.errors import BadInput


def test_g1_playing_cards_rank_from_two_to_ace():
    assert [value_of(card) for card in ("2C", "10D", "JH", "QS", "KC", "AD")] == [2, 10, 11, 12, 13, 14]


def test_g1_majors_carry_their_rider_waite_numbers():
    assert [MAJORS[number] for number in (0, 8, 11, 21)] == ["The Fool", "Strength", "Justice", "The World"]


def test_g5_each_deck_has_its_cards_once_but_for_the_jokers():
    assert {kind: (len(cards), len(set(cards))) for kind, cards in DECKS.items()} == {
        "standard": (52, 52),
        "jokers": (54, 53),
        "tarot": (78, 78),
    }


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("kh K♥ K♥\ufe0f TS 10s", ["KH", "KH", "KH", "10S", "10S"]),
        ("king of hearts two of clubs | joker, JK", ["KH", "2C", "JK", "JK"]),
        ("ace spades 9 d", ["AS", "9D"]),
        (" ".join(STANDARD), list(STANDARD)),
    ],
)
def test_playing_cards_are_read_as_people_type_them(typed, cards):
    assert PLAYING.cards(typed) == cards


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("XVIII, judgment, the fool, 0", ["The Moon", "Judgement", "The Fool", "The Fool"]),
        ("knight of coins, three of staves, IV of cups", ["Knight of Pentacles", "3 of Wands", "4 of Cups"]),
        (
            "the wheel of fortune hanged man 1 of swords",
            ["Wheel of Fortune", "The Hanged Man", "Ace of Swords"],
        ),
        (", ".join(TAROT), list(TAROT)),
    ],
)
def test_tarot_cards_are_read_as_people_type_them(typed, cards):
    assert TAROT_CARDS.cards(typed) == cards


@pytest.mark.parametrize("typed", ["1H", "11S", "KX", "K", "The Moon"])
def test_what_is_not_a_playing_card_is_refused(typed):
    with pytest.raises(BadInput, match="is not a playing card"):
        PLAYING.cards(typed)


def test_a_misspelt_tarot_card_gets_a_suggestion():
    with pytest.raises(BadInput) as error:
        TAROT_CARDS.cards("The Heirophant")
    assert "The Hierophant" in error.value.hint


def test_a_number_beside_a_name_is_still_a_card_of_its_own_in_a_typed_list():
    assert PLAYING.cards("joker 2 of hearts") == ["JK", "2H"]
    assert TAROT_CARDS.cards("XVI The Moon, XVI XVI") == ["The Tower", "The Moon", "The Tower", "The Tower"]
