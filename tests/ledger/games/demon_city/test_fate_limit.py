import pytest


@pytest.fixture
def two(offer, table):
    """Vane holds the Star and the Sun, under a limit of two, and chooses first from an offer."""
    table("house set fate.limit 2", "fate grant Vane Star", "fate grant Vane Sun")
    return table


def held(table):
    return [each["card"] for each in table("fate list")["held"]]


def test_a_card_past_the_limit_needs_another_to_be_given_up(two):
    two.refused("fate claim Vane 2 swords", "H5")
    assert "--give-up" in two.not_understood("fate claim Vane 2 swords --swap")
    two.refused("fate claim Vane 2 swords --give-up Moon", "H5")
    assert two("fate claim Vane 2 swords --give-up Sun")["swapped"] == "The Sun"
    assert held(two) == ["The Star", "2 of Swords"]


def test_an_overrule_replaces_the_oldest_card(two):
    two("fate grant Vane Tower --overrule 'a gift'")
    assert held(two) == ["The Sun", "The Tower"]


def test_one_of_several_cards_is_used_by_name(two):
    two.not_understood("fate use Vane")
    two("fate use Vane The Star")
    assert held(two) == ["The Sun"]
    assert [row["status"] for row in two("report fates")["fates"]] == ["used", "held"]


def test_every_card_lapses_with_the_next_case(two):
    opened = two("horror close", "horror open Docks --horror Eel=Death --theme cups")
    assert opened["lapsed"] == {"Vane": "The Star, The Sun"}
    assert held(two) == []


def test_a_card_with_no_reward_listed_gives_its_meaning_to_go_on(offer, table):
    table("horror throw Ghoul --cards '5 of swords'")
    for command in (
        "horror defeat Ghoul --blow Mira",
        "fate claim Mira 5 swords",
        "fate list",
        "fate use Mira",
    ):
        assert "a turn of luck, to do with a fight won by cheating" in table.text(command)
