"""G13."""

import pytest


@pytest.fixture
def party(table):
    table("pc add Vane --player Kim", "pc add Mira --player Ann", "pc add Oto", "npc add Ogre")
    return table


def values(table, name):
    return table(f"counter show {name}")["values"]


def test_adding_stops_at_the_maximum_and_spending_too_much_is_refused(party):
    party("counter new luck --start 2 --max 3")
    assert party("counter add luck 5 Vane")["values"] == {"Vane": 3}
    assert "counter spend luck 2 Mira" in party.refused("counter spend luck 3 Vane Mira", "G13")
    assert party("counter spend luck 3 Mira --overrule 'a crushing blow'")["values"] == {"Mira": 0}


def test_an_award_or_a_split_that_names_nobody_goes_to_those_present(party):
    party("counter new xp", "session start --absent Oto", "counter add xp 100")
    party("session arrive Oto", "session leave Vane", "counter add xp 10")
    assert party("split world 10gp")["balances"] == {"world": -1000, "Mira": 500, "Oto": 500}
    party("session end", "counter add xp 1")
    assert values(party, "xp") == {"Vane": 101, "Mira": 111, "Oto": 11}


def test_arriving_needs_an_absence_and_a_game_session(party):
    party.refused("session leave Vane", "G7")
    party("session start")
    party.refused("session arrive Vane", "G13")


@pytest.mark.parametrize(
    ("when", "then"), [("day", "day next"), ("session", "session start"), ("rest", "counter reset rest")]
)
def test_a_counter_returns_to_its_start_when_it_is_due_and_only_then(party, when, then):
    party(
        f"counter new slots --start 3 --reset {when}",
        "counter new other --reset nap",
        "counter spend slots 2 Vane",
    )
    for other in sorted({"day next", "session start", "counter reset nap"} - {then}):
        party(other)
    assert values(party, "slots")["Vane"] == 1
    party(then)
    assert values(party, "slots")["Vane"] == 3
    party("undo")
    assert values(party, "slots")["Vane"] == 1


def test_another_partys_game_session_resets_nothing(party):
    party(
        "counter new luck --start 1 --reset session",
        "party add Others",
        "session start",
        "counter spend luck 1 Vane",
    )
    party("session start --party Others")
    assert values(party, "luck")["Vane"] == 0


def test_each_character_can_have_a_maximum_of_their_own(party):
    party("counter new hp --reset rest", "counter set hp 4 Vane --max 12", "counter set hp 1 Ogre --max 30")
    party("counter reset rest Vane")
    assert values(party, "hp") == {"Vane": 12, "Mira": 0, "Oto": 0, "Ogre": 1}
    assert party("counter add hp 50 Ogre")["values"] == {"Ogre": 30}
    assert party("pc show Vane")["counters"] == {"hp": 12}


def test_a_party_and_the_world_have_counters(party):
    party(
        "counter new fame --of party",
        "counter new heat --of world",
        "counter add fame 2",
        "counter add heat 3",
    )
    assert party("status")["counters"] == {"The party": {"fame": 2}, "world": {"heat": 3}}
    party.not_understood("counter add fame 1 Vane")


def test_a_player_spends_only_their_own_and_their_partys(party):
    party(
        "counter new luck --start 2",
        "counter new fame --of party --start 1",
        "counter new heat --of world --start 1",
    )
    kim = party.seat("Kim")
    assert kim("counter spend luck 1")["values"] == {"Vane": 1}
    kim("counter spend fame 1")
    for command in ("spend luck 1 Mira", "spend heat 1", "add luck 1 Vane", "set luck 2 Vane", "reset luck"):
        kim.refused(f"counter {command}", "G11")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("counter new bad --min 5 --max 1", "wrong way round"),
        ("counter new bad --start 4 --max 3", "from 0 to 3"),
        ("counter new XP", "taken"),
        ("counter add xp 0", "cannot be 0"),
        ("counter add xp 1 Vane Vane", "twice"),
        ("counter add gold 1", "no counter"),
        ("counter set xp 11 Vane", "from 0 to 10"),
        ("clock new doom --size 0", "size"),
        ("pc set Vane --field class", "class=Rogue"),
        ("pc set Vane --field player=Kim", "--player"),
    ],
)
def test_bad_input_names_its_cause(party, command, cause):
    party("counter new xp --max 10")
    assert cause in party.not_understood(command)


def test_a_clock_fills_says_so_and_leaves_the_status(party):
    party("clock new 'The watch closes in' --size 4")
    assert party("clock tick watch 3")["full"] is False
    assert [each["filled"] for each in party("status")["clocks"]] == [3]
    assert "It is full." in party.text("clock tick watch 3")
    assert party("status")["clocks"] == []
    assert party("clock tick watch --back")["filled"] == 3


def test_a_sheet_takes_any_text_field(party):
    party(
        "pc set Vane --field Class=Rogue --field 'home town=Quay = Side'", "pc set Vane --field class=Thief"
    )
    assert party("pc show Vane")["fields"] == {"class": "Thief", "home town": "Quay = Side"}
    assert party("pc set Vane --field class=", "pc show Vane")["fields"] == {"home town": "Quay = Side"}


def test_changing_party_resets_nothing_until_the_new_partys_next_game_session(party):
    party("counter new favour --start 3 --reset session", "party add Shore", "session start --party Shore")
    party("counter spend favour 2 Vane", "pc set Vane --party Shore")
    assert values(party, "favour")["Vane"] == 1
    party("session end", "session start --party Shore", "pc set Vane --party 'The party'")
    assert values(party, "favour")["Vane"] == 3


def test_adding_past_a_limit_says_that_it_stopped(campaign):
    campaign("pc add Ash", "pc add Bo", "counter new hp --max 10 --start 1", "counter set hp 7 Ash")
    assert "by 8, but stops at its limit for Ash. Now: Ash 10, Bo 9." in campaign.text("counter add hp 8")
    assert "It now reads: hp goes up by 2. Now: Ash 9, Bo 3." in campaign.text("amend 6 --count 2")
    campaign("undo")
    assert "by 1. Now: Bo 10." in campaign.text("counter add hp 1 Bo")
    assert "down by 11, but stops at its limit. Now: Bo 0." in campaign.text("counter add hp -11 Bo")
