import pytest

SPADES = "2S 3S 4S 5S 6S 7S 8S"


def trumps(turn):
    return [(each["card"], each["reversed"]) for each in turn["trumps"]]


def coffers(rats):
    return rats("faction show")["coffers"]


def test_f3_a_short_hand_still_antes_a_tenth_and_only_once(rats, deal):
    assert deal("2H 3H 4H 5H 6H", SPADES)["ante"] == 1000
    rats("house set faction.ante per_trick", "faction play 2H 2S 3H 3S")
    assert coffers(rats) == 9000


def test_f3_per_trick_takes_a_tenth_of_what_is_left_at_each_lead(rats, deal):
    rats("house set faction.ante per_trick")
    assert deal("2S 3H 4H 5H 6H", "9S 3S 4S 5S 6S 7S 8S")["ante"] == 0
    assert rats("faction play 2S 9S 3S 3H 4S")["ante"] == 1000 + 900 + 810
    assert coffers(rats) == 7290


@pytest.mark.parametrize(("setting", "left"), [("true", 11000), ("false", 9000)])
def test_f3_diamonds_returns_twice_the_ante_for_the_first_winning_diamond_only(rats, deal, setting, left):
    rats(f"house set faction.diamonds {setting}", "faction asset grant Ash QD")
    deal("2H 3D 4D 5H 6H", SPADES)
    assert rats("faction play 2H 2S --asset 2H=Ash")["returned"] == 0
    rats("faction play 3D 3S 4D 4S")
    assert coffers(rats) == left


def test_f3_diamonds_returns_twice_what_has_been_paid_so_far(rats, deal):
    rats("house set faction.diamonds true", "house set faction.ante per_trick")
    deal("2H 3D 4D 5H 6H", SPADES)
    assert rats("faction play 2H 2S 3D 3S")["returned"] == 2 * (1000 + 900)


def test_f3_empty_coffers_ante_nothing(rats, deal):
    rats("pay Rats world 100gp", "house set faction.diamonds true")
    assert deal("2H 3D 4D 5H 6H", SPADES)["ante"] == 0
    assert rats("faction play 3D 2S")["returned"] == 0


@pytest.mark.parametrize(
    ("hand", "gm", "faces", "expected", "held"),
    [
        ("JK 3H 4H 5H 6H", SPADES, "1", [("The Magician", False)], (4, 7)),
        ("2H 3H 4H 5H 6H", "JK 3S 4S 5S 6S 7S 8S", "21", [("The World", True)], (5, 6)),
        ("JK 3H 4H 5H 6H", "JK 3S 4S 5S 6S 7S 8S", "22", [("The Fool", True)], (4, 6)),
        ("JK JK 4H 5H 6H", SPADES, "8 11", [("Strength", False), ("Justice", True)], (3, 7)),
        ("2H 3H 4H 5H 6H", "JK JK 4S 5S 6S 7S 8S", "13 13", [("Death", False), ("Death", True)], (5, 5)),
    ],
)
def test_f4_jokers_bring_trumps_and_are_not_replaced(deal, hand, gm, faces, expected, held):
    turn = deal(hand, gm, faces)
    assert trumps(turn) == expected
    assert (len(turn["hand"]), turn["face_down"]) == held


def test_f4_two_trumps_may_be_swapped_until_an_ace_flips_one(rats, deal):
    deal("JK JK AH 5H 6H", SPADES, "18 19")
    assert trumps(rats("faction swap")) == [("The Moon", True), ("The Sun", False)]
    assert "--trump" in rats.not_understood("faction reverse AH")
    assert trumps(rats("faction reverse AH --trump sun")) == [("The Moon", True), ("The Sun", True)]
    rats.refused("faction swap", "F4")


def test_f4_either_side_gives_up_an_ace_and_a_second_flips_the_trump_back(rats, deal):
    deal("JK AH AD 5H 6H", "AS 3S 4S 5S 6S 7S 8S", "18")
    for command in ("swap", "reverse 5H", "reverse AC"):
        rats.refused(f"faction {command}", "F4")
    flipped = rats("faction reverse AS")
    assert (trumps(flipped), flipped["face_down"]) == ([("The Moon", True)], 6)
    back = rats("faction reverse AH")
    assert (trumps(back), back["hand"]) == ([("The Moon", False)], ["AD", "5H", "6H"])
    rats("faction play 5H")
    rats.refused("faction reverse AD", "F4")


def test_f4_with_no_trump_there_is_nothing_to_flip(rats, deal):
    deal("AH 3H 4H 5H 6H", SPADES)
    rats.refused("faction reverse AH", "F4")


def test_f4_a_hand_given_up_whole_ends_the_turn(rats, deal):
    deal("JK JK AH AD AC", SPADES, "1 2")
    assert rats(*(f"faction reverse {ace} --trump 1" for ace in ("AH", "AD", "AC")))["over"]
    assert [each["reversed"] for each in rats("faction read")["active"]] == [True, True]


def test_g5_a_card_cannot_be_in_both_hands(rats):
    rats.refused(f"faction turn --dice '1 1' --cards '2S 3H 4H 5H 6H {SPADES}'", "G5")


def test_g7_a_faction_has_one_turn_at_a_time(rats):
    entry = rats("faction turn")["entry"]
    assert rats.refused("faction turn", "G7") and rats("status")["in_progress"][0]["entry"] == entry


def test_f8_only_an_npc_faction_can_be_the_gms_side(rats):
    rats("faction new Wolves")
    rats.refused("faction turn --faction Rats --against Wolves", "F8")
    rats.not_understood("faction turn --faction Rats --against Rats")
