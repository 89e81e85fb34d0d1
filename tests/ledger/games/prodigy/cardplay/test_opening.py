import pytest


def test_p1_the_npc_draws_a_card_for_each_tier_and_they_stay_secret(town, deal):
    dealt = deal("9H 9D 4S", "2C 3C 4C")
    assert (dealt["face_down"], dealt["hand"]) == (3, ["2C", "3C", "4C"])
    for command in ("persuade show", "persuade advise", "status", "log", f"show {dealt['entry']} --events"):
        assert not {"9H", "9D", "4S"} & set(
            (town.text(command) + str(town(command))).replace("'", " ").split()
        )
    assert town("persuade show --gm")["against"] == ["9H", "9D", "4S"]


def test_p1_with_no_tier_courts_and_aces_go_back(town):
    town("pc set Vane --skill orator=1", "persuade start Vane Warden --cards 'JH QH KH AH JH 10C | AH'")
    assert town("persuade play")["against"] == ["10C"]


def test_p1_each_attempt_has_a_whole_deck_with_two_jokers(town, deal):
    deal("5C JK", "JK 6C")
    town("persuade abandon --why rain", "day next")
    town.refused("persuade start Vane Warden --cards '5C JK | JK JK'", "G5")
    town.refused("persuade start Vane Warden --cards '5C 6C | 6C 7C'", "G5")
    assert deal("5C JK", "JK 6C")["status"] == "open"


def test_p1_tiers_run_from_0_to_10(town):
    town("npc set Warden --skill ascetic=10")
    town.not_understood("npc set Warden --skill ascetic=11")
    town.not_understood("pc set Vane --skill orator=-1")


def test_p1_the_first_person_named_draws(town):
    town("npc add Judge --skill ascetic=3", "pc set Vane --skill orator=3")
    assert town("persuade start Vane Judge Warden --cards '2C 3C 4C | 5C 6C 7C'")["face_down"] == 3


@pytest.mark.parametrize(
    ("cards", "status", "undefeated"), [("JK AS", "won", []), ("AC 2S", "lost", ["AC", "2S"])]
)
def test_p2_the_first_card_can_decide_it_before_the_player_draws(town, cards, status, undefeated):
    town("npc set Warden --skill ascetic=2", "pc set Vane --skill orator=3")
    assert "Too many" in town.not_understood(f"persuade start Vane Warden --cards '{cards} | 5H 6H 7H'")
    ended = town(f"persuade start Vane Warden --cards '{cards}'")
    assert (ended["status"], ended["undefeated"], ended["hand"]) == (status, undefeated, [])


def test_p2_a_later_ace_or_joker_decides_nothing(deal):
    assert deal("2C AS JK", "3C 4C 5C")["status"] == "open"


@pytest.mark.parametrize(
    ("tier", "revealed", "trump"),
    [(0, [], None), (2, ["9S", "4D"], "spades"), (5, ["9S", "4D", "2H"], "spades")],
)
def test_p3_grokist_turns_up_cards_in_drawing_order(town, deal, tier, revealed, trump):
    town(f"pc set Vane --skill grokist={tier}")
    dealt = deal("9S 4D 2H", "2C 3C 4C")
    assert (dealt["revealed"], dealt["trump"]) == (revealed, trump)


@pytest.mark.parametrize("hand", ["", "AS"])
def test_p4_too_few_cards_fail_at_once(deal, hand):
    ended = deal("2S 3H", hand)
    assert (ended["status"], ended["undefeated"]) == ("lost", ["2S", "3H"])


def test_p4_exactly_as_many_are_played_once_and_before_any_other_move(town, deal):
    deal("9H 9D", "JH 7D 2C")
    for early in ("play JH", "play JH 7D 2C", "play", "raise 7D", "change 7D --discard 2C", "resolve"):
        town.refused(f"persuade {early}", "P4")
    town.refused("persuade play JH JH", "G5")
    town.refused("persuade play JH AS", "G5")
    assert town("persuade play 'jack of hearts' 7♦")["against"] == ["9H", "9D"]
    town.refused("persuade play JH 2C", "P4")


def test_p7_a_place_with_no_day_rate_is_refused_before_any_card_is_drawn(town):
    town("place add Wilds", "place enter Wilds")
    assert "place set Wilds" in town.refused("persuade start Vane Warden", "P7")


def test_status_opens_after_the_party_moves_to_a_place_with_no_day_rate(town, played):
    played("9H", "JH")
    town("place add Wilds", "place enter Wilds")
    assert "place set Wilds" in town.text("status")
