import pytest

from ledger.games.factions.tricks import CardPlay, assumes, judge, legal_moves, playable


def move(text):
    """ "2C+QD" is the 2 of clubs with a Queen of diamonds riding on it."""
    card, _, rider = text.partition("+")
    return CardPlay(card, "asset:1", rider) if rider else CardPlay(card)


@pytest.mark.parametrize(
    ("lead", "answer", "answer_wins"),
    [
        ("9H", "10H", True),
        ("9H", "8H", False),
        ("2H", "KS", False),
        ("KH", "AS", True),
        ("AH", "KH", False),
        ("AH", "AC", True),
    ],
)
def test_f5_an_ace_wins_and_otherwise_the_higher_card_in_suit(lead, answer, answer_wins):
    assert judge(move(lead), move(answer)).answer_wins is answer_wins


@pytest.mark.parametrize(
    ("lead", "answer", "answer_wins"),
    [
        ("10H", "2C+JS", True),
        ("QH", "2C+QS", False),
        ("2C+QD", "QC", False),
        ("2C+QD", "KC", True),
        ("2C+QD", "KD", False),
        ("KC+JD", "QC", True),
        ("2C+KD", "AH", True),
        ("AH", "2H+KH", False),
        ("2C+JD", "2S+QH", True),
    ],
)
def test_f6_an_asset_gives_its_value_but_not_its_suit_and_the_leader_wins_a_tie(lead, answer, answer_wins):
    assert judge(move(lead), move(answer)).answer_wins is answer_wins


@pytest.mark.parametrize(
    ("hand", "lead", "legal"),
    [
        ("2H AS 9C", "5H", "2H AS"),
        ("2D AS 9C", "5H", "2D AS 9C"),
        ("AH 9C", "5H", "AH"),
        ("2D 9C", "5C+QD", "9C"),
    ],
)
def test_f5_the_second_player_follows_suit_if_able_or_plays_an_ace(hand, lead, legal):
    assert playable(hand.split(), move(lead)) == legal.split()


def test_f6_an_asset_rides_on_any_card_but_an_ace():
    legal = legal_moves(["2H", "AS", "9C"], {"asset:1": "QD"}, move("5H"))
    assert set(legal) == set(map(move, ["2H", "AS", "2H+QD", "9C+QD"]))


@pytest.mark.parametrize(
    ("lead", "answer", "assumed"),
    [
        ("JH", "AS", True),
        ("QD", "AC", True),
        ("KD", "AD", True),
        ("KD", "AC", False),
        ("10D", "AD", False),
        ("AD", "AC", False),
        ("AD", "QD", False),
        ("2D+QD", "AD", False),
        ("JD+QD", "AD", False),
    ],
)
def test_f7_an_ace_played_second_assumes_a_real_jack_or_queen_or_its_own_king(lead, answer, assumed):
    assert assumes(move(lead), move(answer)) is assumed
