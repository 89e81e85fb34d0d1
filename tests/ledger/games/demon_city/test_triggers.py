import pytest


def fired(city, words):
    return [trigger["id"] for trigger in city(f"horror throw {words}")["triggers"]]


def test_h8_a_combination_fires_only_within_one_throw_and_then_tells_its_text(city):
    city("horror trigger 'moon, 2 swords' 'It changes shape'")
    assert fired(city, "Werewolf --cards moon") == fired(city, "Werewolf --cards '2 swords'") == []
    assert city("horror show")["triggers"][0]["text"] is None
    assert "It changes shape" in city.text("horror throw Cultist 3 --cards '2 swords, world, moon'")
    assert city("horror show")["triggers"][0]["text"] == "It changes shape"
    assert fired(city, "Cultist 2 --cards 'moon, 2 swords'") == [1]


def test_h8_a_carried_card_is_part_of_the_throw_that_spends_it(city):
    city("horror trigger 'moon, 2 swords' lunge", "horror round", "horror throw Werewolf --cards moon")
    assert fired(city, "Werewolf --damage --cards '2 swords'") == []
    city("horror round")
    assert fired(city, "Werewolf 2 --cards '2 swords'") == [1]


def test_h8_a_trigger_can_belong_to_one_foe_and_fire_once(city):
    city("horror trigger moon howl --foe Werewolf --once", "horror trigger moon chant --foe Cultist")
    assert fired(city, "Ghoul --cards moon") == []
    assert fired(city, "Werewolf --cards moon") == [1]
    assert fired(city, "Werewolf --cards moon") == []
    assert fired(city, "Cultist --cards moon") == [2]


def test_h8_a_trigger_can_belong_to_a_situation(city):
    for when in ("any", "combat", "clash", "damage", "outside"):
        city(f"horror trigger '5 swords' sirens --when {when}")
    assert fired(city, "Cultist --cards '5 swords'") == [1, 5]
    assert fired(city, "Cultist --damage --cards '5 swords'") == [1, 4, 5]
    city("horror round")
    assert fired(city, "Cultist --cards '5 swords'") == [1, 2, 3]
    assert fired(city, "Cultist --damage --cards '5 swords'") == [1, 2, 4]


def test_h8_a_private_trigger_tells_only_the_gm(city):
    city("horror trigger moon 'the mayor flees' --private")
    assert "mayor" not in city.text("horror throw Cultist --cards moon") + city.text("log")
    assert city("horror throw Cultist --cards moon")["triggers"][0]["text"] is None
    assert city("horror throw Cultist --cards moon --gm")["triggers"][0]["text"] == "the mayor flees"


def test_h8_a_disarmed_trigger_is_silent_and_its_number_is_not_used_again(city):
    city("horror trigger moon howl", "horror disarm 1")
    assert city("horror trigger world quake")["id"] == 2
    assert fired(city, "Cultist 2 --cards 'moon, world'") == [2]
    city.not_understood("horror disarm 1")


def test_h8_a_look_up_fires_nothing_and_triggers_end_with_their_case(city):
    city("horror trigger moon howl")
    assert "howl" not in city.text("horror lookup --cards moon")
    city("horror close", "horror open Docks --horror Drowned=Moon --theme cups")
    assert fired(city, "Cultist --cards moon") == []


def test_h8_a_trigger_on_a_card_outside_the_deck_is_refused(city):
    assert "horror add" in city.refused("horror trigger sun dawn", "H8")


@pytest.mark.parametrize("words", ["'' howl", "moon ' '", "moon howl --when never", "moon howl --foe Nobody"])
def test_a_trigger_that_cannot_be_read_writes_nothing(city, words):
    city.not_understood(f"horror trigger {words}")
