import pytest


@pytest.fixture
def contest(town):
    def start(theirs, hand="", options="", skill="mechanist"):
        return town(
            f"pc set Vane --skill {skill}={len(hand.split())}",
            f"contest start Vane {skill} --difficulty {len(theirs.split())} --cards '{theirs} | {hand}' {options}",
        )

    return start


def test_s1_the_pc_draws_by_the_skill_and_the_obstacle_by_its_difficulty(town, contest):
    town("pc set Vane --skill orator=9 --skill grokist=1")
    dealt = contest("9H 9D", "JH 7D 2C")
    assert (dealt["revealed"], dealt["face_down"], dealt["hand"]) == (["9H"], 1, ["JH", "7D", "2C"])
    for command in ("contest show", "contest advise", "status", "pc show Vane", "log"):
        assert "9D" not in town.text(command) + str(town(command))


def test_s1_the_difficulty_is_a_tier_and_at_0_courts_go_back(town):
    for difficulty in (-1, 11):
        assert "from 0 to 10" in town.not_understood(f"contest start Vane ritual --difficulty {difficulty}")
    assert town("contest start Vane ritual --difficulty 0 --cards 'KH 5S'")["undefeated"] == ["5S"]


def test_s1_the_first_card_can_decide_it(contest):
    assert contest("JK 2C")["status"] == "won"
    assert [each["card"] for each in contest("AS JK 3D")["failures"]] == ["AS", "3D"]


def test_s1_cards_are_changed_and_raised_as_in_persuasion_and_bribes_go_to_the_world(town, contest):
    town("npc add Ann --skill combatant=1")
    contest("2H 9D 8C", "3H 7D 7S 2C", "--with Ann --with Warden")
    world = town("balance")["balances"]["world"]
    town(
        "contest play 3H 7D 7S",
        "contest raise 7D --by 2",
        "contest change 7S --discard 2C",
        "contest raise 7S",
    )
    ended = town("contest resolve")
    assert (ended["status"], ended["paid"], ended["failures"]) == ("won", 200, [])
    assert town("balance")["balances"]["world"] == world + 200


def test_s1_those_who_stand_with_the_obstacle_count_for_p8(town, contest):
    town("npc add Ann --skill combatant=1")
    contest("8C", "7C", "--with Ann --with Warden --companions 1")
    town("contest play")
    town.refused("contest raise 7C", "P8")


def test_s1_spades_take_no_cards_and_there_is_no_wait(town, contest):
    contest("2H 9S", "3H 4C")
    assert town("contest play", "contest resolve --beat 2H=3H")["undefeated"] == ["9S"]
    assert town("status")["waiting"] == []
    assert contest("2H", "3H")["status"] == "open"


def test_s1_advice_counts_spades_as_harm(town, contest):
    contest("5H KS", "6H JK")
    advice = town("contest play", "contest advise")
    ended = town(*(command.removeprefix("campaign ") for command in advice["commands"]))
    assert advice["undefeated"] == ended["undefeated"] == ["5H"]


def test_s2_failures_have_their_dice_rolled_in_order_and_stay_pending_until_marked(town, contest):
    contest("JH QH", "2C 3C", skill="ritual")
    ended = town("contest play", "contest resolve --dice '6 | 4 5'")
    assert [(each["card"], each["rolled"]) for each in ended["failures"]] == [("JH", 6), ("QH", 9)]
    assert "9 (1d4+1d6)" in town.text("pc show Vane")
    town("day next 30", "consequence done 1")
    assert [each["card"] for each in town("consequence list")["consequences"]] == ["QH"]


def test_t5_heart_cards_count_in_a_contest(town, contest):
    town("pc set Vane --heart 'Queen of Cups'")
    assert contest("2C", "QH")["stakes"][0]["effect"] == "benefit"
    town("contest abandon --why rain", "house set tarot.heart_card loses")
    contest("JC QH", "KC AC")
    ended = town("contest play --dice '1 2 3 4'")
    assert (ended["status"], ended["stakes"][0]["effect"]) == ("lost", "loses")
    assert [each["rolled"] for each in ended["failures"]] == [10, None]


def test_g7_a_contest_and_a_persuasion_do_not_mix(town, contest):
    contest("2H", "3H")
    assert "contest show" in town.refused("persuade start Vane Warden", "G7")
    town.refused("persuade play 3H", "G7")
    assert [each["kind"] for each in town("status")["in_progress"]] == ["contest"]
    assert "persuade start" in town.not_understood("contest start Vane orator --difficulty 1")


def test_g8_a_contest_is_recorded_by_its_outcome(town):
    recorded = town("contest record Vane mech --lost --undefeated 'KC 4D' --paid 5sp --dice '1 2 3 4 1 2'")
    assert [(each["rolled"], each["intensity"]) for each in recorded["failures"]] == [(13, None), (None, 4)]
    assert all(each["declared"] for each in town("consequence list")["consequences"])
    assert town("balance")["balances"]["Vane"] == 950


def test_g9_and_g10_an_open_contest_is_a_loose_end_and_can_be_abandoned(town, contest):
    contest("KH", "3C")
    assert any("contest abandon" in end for end in town("pc retire Vane")["loose_ends"])
    ended = town("contest abandon --why 'Vane has left'")
    assert (ended["status"], ended["failures"]) == ("abandoned", [])
    assert town("status")["in_progress"] == []
