from pathlib import Path

import pytest

from ledger.cards.tarot import TAROT

WEREWOLF = [{"role": "horror", "name": "Werewolf"}]


@pytest.mark.parametrize("verb", ["lookup", "divine"])
def test_h8_a_reading_draws_from_the_deck_and_changes_nothing_on_the_table(city, verb):
    city("pc set Vane --heart world", "horror round", "horror throw Werewolf 2 --cards 'moon, 3 swords'")
    before = city("horror show")
    assert set(city(f"horror {verb} 11")["cards"]) == set(before["deck"]) - {"The Moon", "3 of Swords"}
    city.refused(f"horror {verb} --cards '3 swords'", "G5")
    assert city("horror show") == before
    assert city("consequence list")["consequences"] == []


def test_h8_a_look_up_reads_the_gms_table_by_card_or_else_by_value(city):
    Path("rooms.csv").write_text("key,text\nThe Moon,a roof\n1-5,a cellar\n6-10,an attic\n")
    city("import table rooms.csv")
    readings = city("horror lookup 3 --table rooms --cards 'moon, 4 swords, world'")["readings"]
    assert [each["text"] for each in readings] == ["a roof", "a cellar", "an attic"]
    city.not_understood("horror lookup --table nowhere")


def test_h8_the_house_default_has_every_card_and_gives_way_to_the_gms_rows(city):
    assert [row["key"] for row in city("table show horror-meanings")["rows"]] == list(TAROT)
    Path("mine.csv").write_text("card,meaning\nThe Moon,tides\n")
    city("import table mine.csv --name horror-meanings")
    moon, world = city.text("horror divine 2 --cards 'moon, world'").splitlines()[1:3]
    assert "The Moon: tides." in moon
    assert "(house default)" in world


def test_h8_a_general_reading_says_nothing_of_this_case(city):
    (reading,) = city("horror divine --cards moon --by Mira --gm")["readings"]
    assert reading["text"]
    assert reading["stands_for"] == []


def test_h8_a_specific_reading_reveals_only_the_cards_drawn(city):
    moon, plain = city("horror divine 2 --specific --cards 'moon, 2 swords'")["readings"]
    assert (moon["text"], moon["stands_for"], plain["stands_for"]) == (None, WEREWOLF, [])
    assert [tie["card"] for tie in city("horror show")["stands_for"]] == ["The Moon"]
    (both,) = city("horror divine --specific --general --cards moon")["readings"]
    assert both["text"]
    assert both["stands_for"] == WEREWOLF


@pytest.mark.parametrize("command", ["lookup", "divine --specific --private"])
def test_h8_a_secret_is_shown_to_the_gm_without_being_revealed(city, command):
    assert city(f"horror {command} --cards moon --gm")["readings"][0]["stands_for"] == WEREWOLF
    assert "in secret, the horror Werewolf" in city.text(f"horror {command} --cards moon --gm")
    assert city("horror show")["stands_for"] == []


@pytest.mark.parametrize(
    "command", ["lookup", "divine --specific --private", "divine --general --specific --private"]
)
def test_h8_a_secret_that_is_not_shown_is_said_to_be_the_gms(city, command):
    moon, plain = city.text(f"horror {command} 2 --cards 'moon, 2 swords'").splitlines()[1:3]
    assert "--gm" in moon
    assert "nothing to tell" not in moon
    assert "Werewolf" not in moon
    assert "--gm" not in plain
