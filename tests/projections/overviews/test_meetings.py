import pytest


@pytest.fixture
def town(table):
    table(
        "place add Quay --day-rate 1sp",
        "pc add Vane --purse 90gp --skill orator=1",
        "npc add Widow",
        "npc add Osk",
    )
    return table


def met(town, more=""):
    return [(each["entry"], each["day"]) for each in town(f"npc show Widow {more}")["last_met"]]


def test_a_stranger_has_not_been_met(town):
    town(
        "pay Osk Widow 1gp",
        "note tall --about Widow --about Vane",
        "tarot read Vane",
        "tarot person Vane mentor Widow",
    )
    assert met(town) == []
    assert "With the party" not in town.text("npc show Widow")


def test_what_falls_due_is_no_meeting_however_much_there_is(town):
    town("session start", "day next 2")
    agreed = town("schedule add Vane Widow 1cp --every 1")["entry"]
    town("thread add 'a favour' --about Widow --about Vane --due +3", *["day next"] * 25)
    town("crawl start --pace 1", "crawl step")
    assert met(town) == [(agreed, 3)]
    assert f"day 3, 26 days ago, in game session 1 (entry {agreed})" in town.text("npc show Widow")


def test_the_last_meeting_is_the_last_in_the_story_that_stands(town):
    first = town("pay Vane Widow 1gp")["entry"]
    second = town("day next 5", "pay Vane Widow 2gp")["entry"]
    town(
        "day next 5",
        "pay Vane Widow 3gp",
        "undo",
        "pay Vane Widow 4gp --happened day:2",
        f"amend {first} --amount 5gp",
    )
    assert met(town) == [(second, 6)]
    assert met(town, f"--at {first}") == [(first, 1)]


def test_a_game_is_a_meeting_and_each_party_has_its_own(town):
    town("party add Rivals", "pc add Pip --party Rivals --purse 1gp", "pay Pip Widow 1sp", "day next")
    town("persuade start Vane Widow --cards '9H | 2S'")
    found = town("npc show Widow")["last_met"]
    assert [(each["party"], each["day"]) for each in found] == [("The party", 2), ("Rivals", 1)]


def test_what_is_open_with_the_players_side_is_summed_up(town):
    town("debt add Vane Widow 3gp", "debt pay 1 1gp", "debt add Widow Vane 5sp", "debt add Osk Widow 9gp")
    town("schedule add Vane Widow 1sp --every 7", "schedule add Osk Widow 1sp --every 7")
    town("thread add ring --about Widow", "thread add spy --about Widow --secret")
    assert town("npc show Widow")["still_open"] == {
        "owed_to_them": 200,
        "owed_by_them": 50,
        "schedules": 1,
        "threads": 1,
        "consequences": 0,
    }
    assert "the party owes them 2gp; they owe the party 5sp; 1 regular payment; 2 threads" in town.text(
        "npc show Widow --gm"
    )
