"""G13 and G18: today's value is what it would have been, had a late change been recorded on time."""

import pytest

from ledger.errors import Refused


@pytest.fixture
def ada(table):
    table(
        "pc add Ada",
        "counter new hp --start 10 --max 10 --reset rest",
        "counter new luck --start 3 --reset day",
    )
    return table


def by_day(table, name="hp"):
    """Each day so far, the last of them also as today's sheet has it."""
    days = [f"--at day:{day}" for day in range(1, table("status")["day"] + 1)]
    *values, today = (
        next(it["values"]["Ada"] for it in table(f"counter list {at}")["counters"] if it["name"] == name)
        for at in (*days, "")
    )
    assert today == values[-1]
    return values


def test_a_late_wound_is_healed_by_the_rest_that_followed_it(ada):
    ada("day next 2", "counter reset rest", "day next")
    assert "Then: Ada 1. On day 4: Ada 10." in ada.text("counter add hp -9 Ada --happened day:1")
    ada("day next")
    assert by_day(ada) == [1, 1, 10, 10, 10]


def test_a_rest_of_someone_else_heals_nothing(ada):
    ada("pc add Bram", "day next", "counter reset rest Bram", "counter add hp -9 Ada --happened day:1")
    assert by_day(ada) == [1, 1]


def test_a_rest_after_the_game_session_heals_a_wound_of_that_day(ada):
    ada("session start", "note Fought", "session end", "counter reset rest", "day next")
    ada("counter add hp -9 Ada --happened day:1")
    assert by_day(ada) == [10, 10]
    assert ada("report counters --session 1")["counters"][0]["value"] == 1


def test_healing_that_was_lost_at_the_maximum_counts_after_all(ada):
    ada("day next", "counter add hp 3 Ada", "day next")
    wound = ada("counter add hp -5 Ada --happened day:1")["entry"]
    assert by_day(ada) == [5, 8, 8]
    ada(f"amend {wound} --count -2")
    assert by_day(ada) == [8, 10, 10]
    assert "Then: Ada 8. On day 3: Ada 10." in ada.text("report history Ada")


def test_a_late_rest_or_value_leaves_a_later_wound(ada):
    ada("counter add hp -4 Ada", "day next 2", "counter add hp -3 Ada", "counter reset rest --happened day:2")
    assert by_day(ada) == [6, 10, 7]
    told = ada("counter set hp 9 Ada --happened day:2")["entry"]
    assert by_day(ada) == [6, 9, 6]
    ada(f"amend {told} --count 5")
    assert by_day(ada) == [6, 5, 2]


def test_a_daily_counter_is_spent_from_its_own_day(ada):
    ada("day next", "counter spend luck 3 Ada", "counter spend luck 2 Ada --happened day:1")
    assert by_day(ada, "luck") == [1, 0]
    with pytest.raises(Refused, match="spent 1 more luck"):
        ada("counter spend luck 2 Ada --happened day:1")


def test_a_late_tick_stops_where_the_clock_was_full(ada):
    ada("clock new Doom 4", "clock tick Doom 4", "day next", "clock tick Doom 2 --back")
    ada("clock tick Doom --happened day:1")
    assert [ada(f"report clocks --day {day}")["clocks"][0]["filled"] for day in (1, 2)] == [4, 2]
