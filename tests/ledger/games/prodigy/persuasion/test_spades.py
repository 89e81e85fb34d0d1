import pytest

from ledger.games.prodigy.cardplay.rules import PlayedCard
from ledger.games.prodigy.persuasion.spades import apply_spades


def taken_from_idle(spade, hand, reading="post"):
    arguments = [PlayedCard.of(card, at) for at, card in enumerate(hand.split())]
    return " ".join(apply_spades(arguments, [spade], (None,), (), reading).neutralised)


@pytest.mark.parametrize(
    ("spade", "post", "table"),
    [
        ("2S", "", ""),
        ("9S", "3C", "3C"),
        ("10S", "9C", "9C"),
        ("JS", "10C 9C", "10C 9C"),
        ("QS", "JC 10C 9C", "JC 10C"),
        ("KS", "JC 10C 9C 3C", "JC 10C 9C"),
        ("AS", "AC QC JC 10C 9C 3C 2C", "AC QC JC 10C 9C 3C 2C"),
    ],
)
def test_p10_what_each_spade_removes_under_both_settings(spade, post, table):
    hand = "2C 3C 9C 10C JC QC AC JK"
    assert (taken_from_idle(spade, hand), taken_from_idle(spade, hand, "table")) == (post, table)


def test_p10_ties_go_to_the_earliest_drawn():
    assert taken_from_idle("9S", "4H 4C 4D") == "4H"


@pytest.mark.parametrize(("reading", "undefeated"), [("post", ["2H", "3H", "QS"]), ("table", ["2H", "QS"])])
def test_p10_the_setting_decides_how_many_a_queen_takes(town, played, reading, undefeated):
    town(f"house set persuasion.spades {reading}")
    played("2H 3H QS", "4H 5H 6C")
    assert town("persuade resolve --beat 2H=4H --beat 3H=5H")["undefeated"] == undefeated


def test_p10_idle_cards_go_first_unless_the_player_chooses(town, played):
    played("2C 9S", "8C 3H")
    assert town("persuade resolve --beat 2C=8C")["undefeated"] == ["9S"]
    town("undo")
    assert town("persuade resolve --beat 2C=8C --lose 8C")["undefeated"] == ["2C", "9S"]


def test_p10_then_goes_the_card_that_beat_the_lowest(town, played):
    played("7H 3C 9S", "8H 4C KD")
    assert town("persuade resolve --beat 7H=8H --beat 3C=4C")["undefeated"] == ["3C", "9S"]


def test_p10_a_spade_that_is_undefeated_again_acts_in_turn(town, played):
    played("8H 7S 9S", "2H 8S KD")
    ended = town("persuade resolve --beat 8H=2H --beat 7S=8S")
    assert (ended["neutralised"], ended["undefeated"]) == (["8S", "2H"], ["8H", "7S", "9S"])


def test_p10_the_highest_spade_acts_first(town, played):
    played("KH 4S 9S", "QH 3C KD")
    assert "9S neutralises 3C" in town.text("persuade resolve --beat KH=QH")


def test_p10_a_value_counts_after_raising(town, played):
    played("2D 9S", "7D KC")
    assert town("persuade raise 7D --by 2", "persuade resolve --beat 2D=7D")["neutralised"] == []


def test_p10_a_discarded_card_cannot_be_given_up(town, played):
    played("2H 9S", "7D 3C")
    town("persuade change 7D --discard 3C")
    town.refused("persuade resolve --lose 3C", "G5")
    assert town("persuade resolve --beat 2H=7D")["neutralised"] == ["7D"]


def test_p10_offering_a_card_that_no_spade_takes_is_refused(town, played):
    played("2H 9S", "KH 3C")
    assert "The spades take 3C" in town.refused("persuade resolve --beat 2H=KH --lose KH", "P10")


def test_p10_the_ace_repeats_the_highest_red_card_and_spades_leave_nothing_pending(town, played):
    played("3H 5D AS", "KH KD KC")
    ended = town("persuade resolve --beat 3H=KH --beat 5D=KD")
    assert [(each["kind"], each.get("amount")) for each in ended["consequences"]] == [
        ("grudge", None),
        ("debt", 1600),
        ("debt", 1600),
    ]


def test_p10_a_repeated_number_heart_adds_to_the_one_grudge(deal):
    assert [each["days"] for each in deal("AS 3H 6H")["consequences"]] == [15]
