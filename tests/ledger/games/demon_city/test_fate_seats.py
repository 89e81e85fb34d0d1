import pytest


@pytest.fixture
def beaten(table):
    """Kim's Vane has defeated the Cultist. Ann plays Mira."""
    table("pc add Vane --player Kim", "pc add Mira --player Ann", "npc add Cultist")
    table("horror open Tannery --horror Werewolf=Moon --theme swords")
    table("horror throw Cultist 2 --cards '2 swords, 3 swords'", "horror defeat Cultist --blow Vane")
    return table


def test_g11_a_player_claims_passes_and_uses_for_their_own_pc_alone(beaten):
    kim, ann = beaten.seat("Kim"), beaten.seat("Ann")
    for command in ("fate claim Vane 2 of swords", "fate pass Mira Vane", "fate use Vane"):
        ann.refused(command, "G11")
    assert kim("fate claim Vane 2 of swords")["card"] == "2 of Swords"
    assert ann("fate pass Mira")["passed"][0]["pc"] == "Mira"
    assert kim("fate use Vane")["card"] == "2 of Swords"


@pytest.mark.parametrize(
    "command",
    [
        "horror throw Werewolf",
        "horror defeat W --blow Vane",
        "horror divine --by Vane",
        "fate grant Vane sun",
    ],
)
def test_g11_the_deck_and_declarations_are_the_gms(beaten, command):
    beaten.seat("Kim").refused(command, "G11")


def test_h4_a_player_is_prompted_only_when_it_is_their_turn(beaten):
    kim, ann = beaten.seat("Kim"), beaten.seat("Ann")
    choosing = ["campaign fate claim PC CARD", "campaign fate pass PC"]
    assert (kim("horror show")["next"], ann("horror show")["next"]) == (choosing, [])
    assert ann.moves() == []
    assert kim("fate claim Vane 2 of swords")["next"] == []
    assert ann("horror show")["next"] == choosing
    assert ann.moves()[0].choices == {"card": ["3 of Swords"]}
