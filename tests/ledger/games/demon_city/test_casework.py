from pathlib import Path

import pytest

ONE_TO_NINE = "ace cups, II, 3 wands, 4 coins, V, VI, 7 cups, strength, 9 swords"


def test_h1_the_theme_supplies_only_the_missing_values(campaign):
    ties = "--horror 'Werewolf=Moon, Strength' --person 'Lady Ash=queen of coins' --place 'Works=3 of cups'"
    assert campaign(f"horror open Tannery {ties} --theme staves")["size"] == 11
    wands = {f"{rank} of Wands" for rank in ("Ace", 2, 4, 5, 6, 7, 9)}
    tied = {"The Moon", "Strength", "Queen of Pentacles", "3 of Cups"}
    assert set(campaign("horror show")["deck"]) == wands | tied


def test_h1_a_deck_listed_by_hand_needs_every_value(campaign):
    start = f"horror open Tannery --horror Werewolf=Moon --deck '{ONE_TO_NINE}'"
    assert "lacks 10." in campaign.refused(start, "H1")
    assert campaign(f"{start} --deck 'page of cups' --deck fool")["size"] == 12


def test_h1_a_case_needs_a_horror_unless_overruled(campaign):
    campaign.refused("horror open Tannery --person Ash=Moon --theme cups", "H1")
    assert campaign("horror open Tannery --theme cups --overrule 'a red herring'")["size"] == 10


def test_g5_two_horrors_may_share_a_card_but_the_deck_has_it_once(campaign):
    campaign.refused("horror open A --horror X=Moon --deck 'sun, sun' --theme cups", "G5")
    assert campaign("horror open A --horror X=Moon --horror Y=XVIII --deck moon --theme cups")["size"] == 11
    assert [tie["name"] for tie in campaign("horror reveal moon")["revealed"]] == ["X", "Y"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--horror Werewolf --theme cups", "needs a name and at least one card"),
        ("--horror =Moon --theme cups", "needs a name and at least one card"),
        ("--horror Werewolf= --theme cups", "needs a name and at least one card"),
        ("--horror Werewolf=Mooon --theme cups", "is not a tarot card"),
        ("--horror Werewolf=Moon --theme hearts", 'no theme "hearts"'),
        (f"--horror {'W' * 201}=Moon --theme cups", "length of a horror's name"),
    ],
)
def test_a_case_that_cannot_be_read_is_refused_with_the_cause(campaign, options, cause):
    assert cause in campaign.not_understood(f"horror open Tannery {options}")


def test_h1_a_party_has_one_case_open_and_an_overrule_closes_the_first(city):
    city("horror round", "horror throw Werewolf --cards moon")
    second = "horror open Docks --horror Drowned=Death --theme cups"
    assert "horror close" in city.refused(second, "H1")
    closed = city(f"{second} --overrule 'the trail went cold'")["entry"]
    assert city("horror show Tannery")["closed"] == closed
    shown = city("horror show")
    assert (shown["case"], shown["round"], shown["table"], shown["foes"]) == ("Docks", 0, [], [])


@pytest.mark.parametrize(
    "command",
    ["throw Cultist", "round", "end", "defeat Cultist --blow Vane", "lookup", "divine", "add sun", "close"],
)
def test_h1_nothing_is_played_without_an_open_case(city, command):
    city("horror close")
    assert "horror open" in city.refused(f"horror {command}", "H1")


def test_g7_each_party_has_its_own_case_and_deck(city):
    city("party add Night", "pc add Pim --party Night")
    city("horror open Docks --horror Drowned=Moon --theme cups --party Night")
    assert "--party" in city.not_understood("horror round")
    city("horror round --party 'The party'", "horror throw Werewolf --cards moon --party 'The party'")
    assert city("horror throw Drowned --cards moon --party Night")["carried"] == []
    city("horror defeat Drowned --blow Pim")
    assert city("fate list")["offers"][0]["waiting"] == ["Pim"]
    assert "not in Night" in city.refused("fate claim Vane moon --party Night", "H4")


def test_h1_cards_added_mid_case_can_be_thrown_and_leave_the_table_alone(city):
    city("horror throw Cultist --cards '2 swords'")
    city.refused("horror throw Cultist --cards tower", "G5")
    added = city("horror add king of cups --place 'Mill=The Tower, 2 of swords'")
    assert (added["cards"], added["size"]) == (["The Tower", "King of Cups"], 15)
    assert city("horror show")["table"] == ["2 of Swords"]
    assert city("horror throw Cultist --cards tower")["values"] == [10]


def test_what_is_in_the_deck_is_not_added_again(city):
    city.refused("horror add moon", "G5")
    assert "already" in city.not_understood("horror add --horror werewolf=moon")
    assert "No card" in city.not_understood("horror add")


def test_h8_what_a_card_stands_for_is_in_no_output_or_event_without_gm(city):
    opened = city("seal")["entries"]
    commands = [
        "horror add --person 'Lady Ash=queen of cups'",
        "horror trigger moon 'It howls' --foe werewolf",
        "horror lookup --cards moon",
        "horror divine --cards 'queen of cups'",
        "horror divine --specific --private --cards moon",
        "horror show",
        "horror throw Werewulf",
        "horror throw ''",
        "status",
        "log --all",
        *(f"{verb} {opened + at}" for at in range(5) for verb in ("show --events", "replay")),
    ]
    results = [city.run(command + form) for command in commands for form in ("", " --json")]
    printed = "".join(result.out + result.err for result in results).lower()
    assert "the moon" in printed
    assert [word for word in ("werewolf", "ghoul", "lady ash", "howls") if word in printed] == []
    assert "the horror Werewolf (secret)" in city.text("horror show --gm")


def test_h8_revealing_one_card_keeps_the_horrors_other_card_secret(city):
    entry = city("horror reveal the moon")["entry"]
    assert city("horror show")["stands_for"] == [
        {"card": "The Moon", "role": "horror", "name": "Werewolf", "revealed": True}
    ]
    city.refused("horror reveal moon", "H8")
    city.refused(f"undo {entry}", "G6")


def test_h8_an_earlier_case_can_be_revealed_whole(city):
    city("horror close", "horror open Docks --horror Drowned=Death --theme cups")
    city.not_understood("horror reveal")
    revealed = city("horror reveal --all --case tan")["revealed"]
    assert [tie["card"] for tie in revealed] == ["The Moon", "Judgement", "The World"]
    assert city("horror show")["stands_for"] == []


def test_closing_a_case_ends_its_combat_and_takes_it_out_of_status(city):
    city("horror round", "horror throw Werewolf --cards moon")
    assert city("status")["in_progress"][0]["foes"][0]["carried"] == ["The Moon"]
    assert "The combat ends" in city.text("horror close")
    assert city("status")["in_progress"] == []


def test_h8_the_players_copy_holds_only_what_was_revealed(city):
    city("horror trigger world quake --foe Ghoul", "horror reveal moon", "export journal copy.jsonl")
    copy = Path("copy.jsonl").read_text()
    assert "Werewolf" in copy
    assert "Ghoul" not in copy
    assert "quake" not in copy
