"""G11: Kim's Vane and Ann's Mira are on a job, and Lee's Oto is in another party."""

import pytest


@pytest.fixture
def kim(table):
    table("pc add Vane --player Kim --purse 5gp", "pc add Mira --player Ann --purse 5gp")
    table("party add Others", "pc add Oto --player Lee --party Others", "explore start --grid 2x2")
    return table.seat("Kim")


def test_any_player_of_the_party_flips_and_goes_home(table, kim):
    lee = table.seat("Lee")
    assert (lee.moves(), lee("explore show")["next"]) == ([], [])
    for command in ("explore flip", "explore end"):
        lee.refused(command, "G11")
    assert [move.command for move in kim.moves()] == ["explore flip", "explore end"]
    assert kim("explore flip B2")["cell"] == "B2"
    assert kim("explore end")["status"] == "completed"


def test_a_player_rolls_only_for_their_own_pc(table, kim):
    table("explore flip --cards 4S")
    kim.refused("explore resolve Mira", "G11")
    assert [move.arguments["pc"] for move in kim.moves() if move.command == "explore resolve"] == ["Vane"]
    assert kim("explore resolve Vane")["stat"] == "social"


def test_a_player_may_walk_away_but_not_judge_how_it_went(table, kim):
    table("explore flip --cards KH")
    for judgement in ("--outcome won", "--outcome f", "--bonus 5", "--portions 9", "--reward 1gp"):
        kim.refused(f"explore resolve Vane {judgement}", "G11")
    assert kim("explore show")["next"][1] == 'campaign explore resolve PC --outcome fled --party "The party"'
    assert (
        table("explore show")["next"][1]
        == 'campaign explore resolve PC --outcome won|lost|fled --party "The party"'
    )
    assert kim("explore resolve Vane --outcome fled")["success"] is False


def test_a_player_buys_from_their_own_purse_and_at_the_merchants_price(table, kim):
    table("explore flip --cards JH")
    kim.refused("explore buy Mira 1gp --for rope", "G11")
    kim.refused("explore buy Vane 1cp --ingredient saffron=900", "E6")
    assert kim("explore buy Vane --ingredient saffron=2")["amount"] == 200


def test_where_no_price_is_set_a_player_names_no_portions(table, kim):
    table("house set effects recorded", "explore flip --cards JH")
    kim.refused("explore buy Vane 1cp --ingredient saffron=900", "G11")
    assert kim("explore buy Vane 1gp --for rope")["amount"] == 100


def test_the_pantry_is_its_partys_to_use_and_the_gms_to_add_to(table, kim):
    table("pantry add spice=3")
    kim.refused("pantry add spice=1", "G11")
    table.seat("Lee").refused("pantry use spice=1 --party 'The party'", "G11")
    assert kim("pantry use spice=1")["pantry"] == {"spice": 2}


def test_starting_abandoning_and_the_tier_are_the_gms(kim):
    for command in ("start", "abandon --why rain", "tier 4"):
        kim.refused(f"explore {command}", "G11")
