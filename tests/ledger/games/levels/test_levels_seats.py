import pytest


@pytest.fixture
def tested(table):
    """Kim's Vane has one success, from a test of Phoenix."""
    table("pc add Vane --player Kim", "pc add Mira --player Ann")
    table("levels test Vane --difficulty 10 --roll 7 --facet Phoenix --trump Phoenix")
    return table


def test_g11_a_player_spends_their_own_levels_and_the_gm_sets_tests_and_adds(tested):
    kim = tested.seat("Kim")
    tested.seat("Ann").refused("levels spend Vane Gain", "G11")
    kim.refused("levels add Vane --successes 5 --why luck", "G11")
    kim.refused("levels test Vane --difficulty 1 --roll 2d10", "G11")
    assert kim("levels spend Vane Gain")["successes"] == 0


def test_only_whoever_may_spend_is_prompted_to(tested):
    look, spend = "campaign levels list Vane", "campaign levels spend Vane EFFECT"
    assert tested.seat("Kim")("levels show Vane")["next"] == [look, spend]
    assert tested.seat("Ann")("levels show Vane")["next"] == [look]


def test_two_effects_of_one_name_are_each_a_move(tested):
    plain = (move for move in tested.seat("Kim").moves() if "use" not in move.arguments)
    reliefs = [move for move in plain if move.arguments["effect"] == "Relief"]
    assert [move.arguments["category"] for move in reliefs] == ["Phoenix", "Stress"]
