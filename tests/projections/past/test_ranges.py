import pytest

from ledger.errors import BadInput


@pytest.fixture
def days(table):
    table("pc add Vane")
    for amount in (1, 2, 4):
        table("session start", f"pay world Vane {amount}cp", "session end", "day next")
    return table


@pytest.mark.parametrize("option", ["--day", "--session"])
@pytest.mark.parametrize(("typed", "income"), [("2-", 6), ("-2", 3), ("2..", 6), ("'2 - 3'", 6), ("9-", 0)])
def test_a_range_can_be_left_open(days, option, typed, income):
    assert days(f"report statement Vane {option} {typed}")["income"] == income


@pytest.mark.parametrize("typed", ["-", "'2 3'", "3-2", "1-2-"])
def test_what_is_no_range_is_refused(days, typed):
    with pytest.raises(BadInput, match="rising range"):
        days(f"log --day {typed}")


def test_entries_and_real_dates_take_open_ranges_too(days):
    assert [each["entry"] for each in days("replay 13-")["entries"]] == [13, 14]
    assert [each["entry"] for each in days("replay -2")["entries"]] == [1, 2]
    assert len(days("log --date 2001..")["entries"]) == 14
    assert days("log --date ..2001")["entries"] == []


def test_a_recap_to_the_latest_game_session_names_it(days):
    assert "Game sessions 2 to 3" in days.text("report recap 2-")
